package blocks

import (
	"slices"
	"sync"
	"time"

	"tackup/internal/redact"
	"tackup/term"
)

// Hooks connect a group to its owner. Each is optional.
type Hooks struct {
	Mask    redact.Masker
	Update  func(Block)  // a block has begun or finished
	Output  func(string) // masked output of the block that runs
	Changed func()       // there is something new to show
}

// Group is the blocks of one run. It is safe for concurrent use.
type Group struct {
	hooks   Hooks
	mu      sync.Mutex
	size    term.Size
	blocks  []Block
	closers []func(grace time.Duration)
}

// NewGroup returns an empty group whose blocks have screens of the given size.
func NewGroup(size term.Size, hooks Hooks) *Group {
	if hooks.Update == nil {
		hooks.Update = func(Block) {}
	}
	if hooks.Output == nil {
		hooks.Output = func(string) {}
	}
	return &Group{hooks: hooks, size: size}
}

// Blocks returns the blocks, oldest first.
func (g *Group) Blocks() []Block {
	g.mu.Lock()
	defer g.mu.Unlock()
	return slices.Clone(g.blocks)
}

// Resize sets the size of the screens of blocks to come.
func (g *Group) Resize(size term.Size) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.size = size
}

// Close ends whatever the blocks have left running, apart from what has a session of its own.
func (g *Group) Close(grace time.Duration) {
	g.mu.Lock()
	closers := g.closers
	g.closers = nil
	g.mu.Unlock()
	var closing sync.WaitGroup
	for _, closer := range closers {
		closing.Go(func() { closer(grace) })
	}
	closing.Wait()
}

func (g *Group) atClose(closer func(grace time.Duration)) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.closers = append(g.closers, closer)
}

func (g *Group) begin(title string) Block {
	g.mu.Lock()
	size := g.size
	g.mu.Unlock()
	terminal := term.New(size, term.Hooks{Changed: g.hooks.Changed})
	return g.put(Block{Title: g.hooks.Mask.Mask(title), Status: Running, Started: time.Now(), Terminal: terminal})
}

func (g *Group) finish(block Block, status Status, exitCode int) Block {
	block.Status = status
	block.ExitCode = exitCode
	block.Duration = time.Since(block.Started)
	return g.put(block)
}

// put adds a block at the end, and removes any earlier one with the same title.
func (g *Group) put(block Block) Block {
	g.mu.Lock()
	g.blocks = slices.DeleteFunc(g.blocks, func(old Block) bool { return old.Title == block.Title })
	g.blocks = append(g.blocks, block)
	g.mu.Unlock()
	g.hooks.Update(block)
	return block
}
