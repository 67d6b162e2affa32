package sample

import "math/rand/v2"

// An aliasTable draws weighted items in constant time, by Walker's alias method.
type aliasTable[T any] struct {
	slots []slot[T]
	total float64
}

type slot[T any] struct {
	item, alias T
	share       float64 // of the slot that is item's
}

func (u *aliasTable[T]) add(item T, weight float64) {
	u.slots, u.total = append(u.slots, slot[T]{item, item, weight}), u.total+weight
}

// close fills the slots of light items from heavy ones. It comes before any draw.
func (u *aliasTable[T]) close() {
	var light, heavy []*slot[T]
	for i := range u.slots {
		s := &u.slots[i]
		s.share *= float64(len(u.slots)) / u.total
		if s.share < 1 {
			light = append(light, s)
		} else {
			heavy = append(heavy, s)
		}
	}
	for i := 0; i < len(light) && len(heavy) > 0; i++ {
		giver := heavy[0]
		light[i].alias = giver.item
		giver.share -= 1 - light[i].share
		if giver.share < 1 {
			light, heavy = append(light, giver), heavy[1:]
		}
	}
}

func (u *aliasTable[T]) draw(r *rand.Rand) T {
	s := &u.slots[r.IntN(len(u.slots))]
	if r.Float64() < s.share {
		return s.item
	}
	return s.alias
}
