package main

import (
	"fmt"
	"go/constant"
	"go/types"
	"math"
	"regexp"
	"strings"
)

var (
	// Records hold no pointer and no int, so their layout is the same everywhere.
	sizes = types.SizesFor("gc", "amd64")

	cTypes = map[types.BasicKind]string{
		types.Uint8: "u8", types.Uint16: "u16", types.Uint32: "u32", types.Uint64: "u64",
		types.Int8: "i8", types.Int16: "i16", types.Int32: "i32", types.Int64: "i64",
	}

	// A word starts at a capital after a small letter, or at the last of several capitals.
	wordStart = regexp.MustCompile(`([a-z0-9])([A-Z])|([A-Z])([A-Z][a-z])`)
)

func snakeCase(name string) string {
	return strings.ToLower(wordStart.ReplaceAllString(name, "${1}${3}_${2}${4}"))
}

func writeC(w *strings.Builder, declarations []declaration) error {
	for _, d := range declarations {
		prefix := d.argument
		if d.directive == "templates" {
			prefix = "T_"
		} else if d.directive != "export" {
			return fmt.Errorf("%s has the unknown directive //kernel:%s", d.objects[0].Name(), d.directive)
		}
		w.WriteString("\n")
		for _, object := range d.objects {
			var err error
			if c, ok := object.(*types.Const); ok {
				err = writeConstant(w, prefix, c)
			} else {
				err = writeRecord(w, object)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func writeConstant(w *strings.Builder, prefix string, c *types.Const) error {
	value, exact := constant.Uint64Val(constant.ToInt(c.Val()))
	if !exact || value > math.MaxUint32 {
		return fmt.Errorf("%s is no number of 32 bits without a sign", c.Name())
	}
	format := "#define %s%s %d\n"
	if c.Type().Underlying() == types.Typ[types.Uint32] || value > math.MaxInt32 {
		format = "#define %s%s %du\n"
	}
	fmt.Fprintf(w, format, prefix, strings.ToUpper(snakeCase(c.Name())), value)
	return nil
}

// writeRecord aligns a record of 8 or 16 bytes to its size, so that a card loads it at once.
func writeRecord(w *strings.Builder, object types.Object) error {
	record, ok := object.Type().Underlying().(*types.Struct)
	if !ok {
		return fmt.Errorf("%s is neither a constant nor a struct", object.Name())
	}
	w.WriteString("typedef struct ")
	size := sizes.Sizeof(record)
	if size == 8 || size == 16 {
		fmt.Fprintf(w, "__attribute__((aligned(%d))) ", size)
	}
	w.WriteString("{\n")
	written, err := writeFields(w, record, 0)
	if err != nil {
		return fmt.Errorf("%s: %w", object.Name(), err)
	} else if written != size {
		return fmt.Errorf("%s has implicit padding; fill it with fields named _", object.Name())
	}
	fmt.Fprintf(w, "} %s;\n", strings.ToUpper(object.Name()[:1])+object.Name()[1:])
	return nil
}

// writeFields writes an embedded struct's fields in its place. It returns the
// offset after the last.
func writeFields(w *strings.Builder, record *types.Struct, offset int64) (int64, error) {
	for field := range record.Fields() {
		t, dimensions := field.Type().Underlying(), ""
		if inner, ok := t.(*types.Struct); ok && field.Embedded() {
			var err error
			if offset, err = writeFields(w, inner, offset); err != nil {
				return 0, err
			}
			continue
		}
		for array, ok := t.(*types.Array); ok; array, ok = t.(*types.Array) {
			t, dimensions = array.Elem().Underlying(), fmt.Sprintf("%s[%d]", dimensions, array.Len())
		}
		basic, ok := t.(*types.Basic)
		if !ok || cTypes[basic.Kind()] == "" {
			return 0, fmt.Errorf("the field %s is no integer of a fixed size", field.Name())
		}
		name := snakeCase(field.Name())
		switch name {
		case "_":
			name = fmt.Sprint("pad", offset)
		case "class":
			name = "class_" // CUDA is C++
		}
		fmt.Fprintf(w, "\t%s %s%s;\n", cTypes[basic.Kind()], name, dimensions)
		offset += sizes.Sizeof(field.Type())
	}
	return offset, nil
}
