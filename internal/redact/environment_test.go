package redact

import (
	"strings"
	"testing"
)

func TestTheValuesOfSecretVariablesAreMasked(t *testing.T) {
	for _, entry := range []string{
		"TACKUP_REPORT_TOKEN=secret-token", "A_TOKEN=hunter2hunter2",
		"DB_PASSWORD=hunter2", "MY_API_KEY=0123456789ZYXW",
		"DB_PASSWORD=correct horse battery", "PGPASSWORD=20240101", "JWT_SECRET=topsecret", "OPENAI_KEY=dummy-key",
		"ANTHROPIC_API_KEY=bogus-value",
		"MAPS_KEY=" + newLot(1).hex(20), "AWS_SECRET_ACCESS_KEY=/" + newLot(1).alnum(39),
	} {
		_, value, _ := strings.Cut(entry, "=")
		checkEverywhere(t, New([]string{entry}), "got «"+value+"».", "x«"+value+"»x")
	}
}

func TestWordsAndIdentifiersInTheEnvironmentAreLeftAlone(t *testing.T) {
	for _, entry := range []string{
		"CACHE_KEY=default", "SORT_KEY=created", "ORDER_KEY=created_at", "CACHE_KEY=" + newLot(1).hex(40),
		"POSTGRES_PASSWORD=postgres", "SHORT_TOKEN=1", "GIT_AUTHOR_NAME=Somebody", "KEY_FILE=/etc/keyfile",
		"MAX_THINKING_TOKENS=128000", "TOKENIZERS_PARALLELISM=false", "USE_AUTH=enabled", "SECRET_NAME=prod-db2",
		"SSH_AUTH_SOCK=/tmp/agent.1", "GOOGLE_APPLICATION_CREDENTIALS=/etc/gcp.json", "PWD=/tmp/aB3dE5gH7j",
		"API_TOKEN=missing", "KEYBOARD=dvorak-101",
	} {
		_, value, _ := strings.Cut(entry, "=")
		checkEverywhere(t, New([]string{entry}), "got "+value+".")
	}
}

func TestAPasswordThatIsAWordStaysInTheTranscript(t *testing.T) {
	checkOutsideTranscript(t, New([]string{"DB_PASSWORD=dragon"}), secretLabel, "a «dragon», no dragonfly")
}

func TestEscapedValuesAreMasked(t *testing.T) {
	checkEverywhere(t, New([]string{`DB_PASSWORD=a1"b/c d`}), `«a1%22b%2Fc+d»`, `"«a1\"b/c d»"`)
}

func TestOnlyTheSecretPartOfALargerValueIsMasked(t *testing.T) {
	body := newLot(1).of(base64Text, 64)
	header := keyHeaderLine("BEGIN", "PRIVATE KEY")
	checkEverywhere(t, New([]string{"DATABASE_URL=postgres://app:hunter22@db/x"}), "app at db with «hunter22»")
	checkEverywhere(t, New([]string{"DEPLOY_KEY=" + header + "\n" + body + "\n"}), "«"+body+"»", header)
	const common = `"project": "demo-app",`
	document := "{\n" + common + "\n" + `"secret": "` + body + `"}`
	checkEverywhere(t, New([]string{"GCP_CREDENTIALS=" + document}), "«"+body+"»", common)
}
