package main

import (
	"fmt"
	"go/format"
	"go/types"
	"os"
	"path/filepath"
	"strings"
	"text/template"
)

var groupCode = template.Must(template.New("").Parse(`
// {{.Group}}Features is how many templates the group has.
const {{.Group}}Features = {{len .Names}}

// {{.Group}}Templates lists them in the order of their features.
var {{.Group}}Templates = [{{.Group}}Features]Template{
{{range .Names}}{{.}},
{{end}}}

// sum{{.Group}} adds up the weights of the first {{.Group}}Features features.
func sum{{.Group}}(weights []int32) int32 {
	w := (*[{{.Group}}Features]int32)(weights)
	return {{range $i, $_ := .Names}}{{if $i}} + {{end}}w[{{$i}}]{{end}}
}
`))

// writeTemplates writes nothing for a package without templates. The sums are
// written out, since the compiler unrolls no loop.
func writeTemplates(dir, packageName string, declarations []declaration) error {
	var code strings.Builder
	owners := map[string]string{} // by number
	for _, d := range declarations {
		if d.directive != "templates" {
			continue
		}
		var names []string
		for _, object := range d.objects {
			c, ok := object.(*types.Const)
			if !ok {
				return fmt.Errorf("the template %s is no constant", object.Name())
			}
			number := c.Val().String()
			if other := owners[number]; other != "" {
				return fmt.Errorf("the templates %s and %s have the same number, %s", other, c.Name(), number)
			}
			owners[number] = c.Name()
			names = append(names, c.Name())
		}
		if d.argument == "" {
			continue
		}
		if err := groupCode.Execute(&code, map[string]any{"Group": d.argument, "Names": names}); err != nil {
			return err
		}
	}
	if code.Len() == 0 {
		return nil
	}
	source, err := format.Source([]byte(banner + "\npackage " + packageName + "\n" + code.String()))
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, templatesFile), source, 0o644)
}
