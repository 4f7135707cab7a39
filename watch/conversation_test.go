package watch

import "testing"

func TestAnEmptyPromptIsNoConversation(t *testing.T) {
	layout := Layout{
		Rows:        []RowRule{{Lead: `^ > `, Voice: Prompt}, {Lead: `^⚠`, Voice: Notice}},
		Input:       `^ >(?: |$)`,
		Placeholder: `^Type your message`,
	}
	loading := Screen{Rows: []Row{{Text: "⚠  Warning"}, {}, {Text: " >   Type your message"}}}
	loaded := Screen{Rows: append([]Row{{Text: " > Check the project"}, {}}, loading.Rows...)}
	rules := Rules{Layout: layout}
	if !rules.LacksConversation(loading) || rules.LacksConversation(loaded) {
		t.Error("a conversation was not told from an empty prompt")
	}
	if new(Rules).LacksConversation(loading) {
		t.Error("a harness with no rules would always be waited for")
	}
}
