package engine

import "testing"

func TestClaimOutlivesADroppedCache(t *testing.T) {
	shared := &cache{size: cacheSize(1)}
	var c cursor
	c.refresh(shared)
	old := c.generation
	shared.drop()
	for c.generation == old {
		c.claim(shared, 1)
	}
	if c.generation != shared.current.Load() || len(c.generation.index) != firstSlots {
		t.Errorf("the cursor is not on a new, small, shared generation; its own has %d slots", len(c.generation.index))
	}
}
