package watch

import "slices"

// LacksConversation reports whether the rules know what a conversation looks like, and the screen shows none.
func (r *Rules) LacksConversation(screen Screen) bool {
	isSpeech := func(e entry) bool { return e.voice.isSpeech() }
	return len(r.Layout.Rows) > 0 && !slices.ContainsFunc(r.read(screen).entries, isSpeech)
}
