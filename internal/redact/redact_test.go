package redact

import (
	"encoding/json"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"
)

func TestKeysAreKnownByTheirForm(t *testing.T) {
	places := []string{
		"%s", "Use %s.", "(%s)", "`%s`, then", `["%s"]`, `"a\n%s\n"`,
		"x=%s&y=1", "https://host/%s?a", "q%3D%s", "│ %s │",
	}
	for _, key := range newLot(1).keys() {
		for _, place := range places {
			checkEverywhere(t, Masker{}, strings.Replace(place, "%s", "«"+key+"»", 1))
		}
	}
}

func TestKeysOfAnyLengthAreMasked(t *testing.T) {
	checkEverywhere(t, Masker{},
		"key «sk-"+"ant-api03-AAAAAAAAAAAA».",
		"«sk-"+"0123456789»",
		"«AKIA"+"IOSFODNN7EXAMPLE»",
		"api_key: «ONLY4fakeFAKEfakeFAKE1234»",
		"https://discord.com/api/webhooks/«123/"+newLot(1).alnum(60)+"»",
		"«sk_live_"+"ONLY4fakeFAKEfakeFAKE1234»",
		"«ghp_"+"abcdefghijklmnopqrstuvwxyz»",
	)
	checkOutsideTranscript(t, Masker{}, secretLabel, "API key configured - «sk-dummy***00000»", "key «sk-bogus-123»")
}

func TestSecretsAreKnownByTheirName(t *testing.T) {
	places := []string{
		"API_KEY=%s", "export GITHUB_TOKEN='%s'", "SECRET_KEY_BASE=%s", "MAILGUN_KEY=%s", "TOKEN_STAGING=%s",
		"aws_secret_access_key = %s", "  client_secret: %s # prod", `{"refresh_token":"%s","a":1}`,
		`"{\"apiKey\": \"%s\"}"`, `const apiKey: string = "%s";`, `token := "%s"`, `'secret' => '%s',`,
		`os.environ["API_KEY"] = "%s"`, `define('DB_PASSWORD', '%s');`, `SECRET_KEY = b'%s'`,
		"<password>%s</password>", "//registry.npmjs.org/:_authToken=%s", "http://localhost/?api_key=%s&a=b",
		"Server=db;Password=%s;Port=1", "deploy --token %s --force", "deploy --api-key=%s", "ENV API_TOKEN %s",
		"Authorization: token %s", `-H "Authorization: Bearer %s" -v`, `{"Authorization": "Basic %s"}`, "X-Api-Key: %s",
		"Incorrect API key provided: %s.", "The password is %s.", "**Password:** `%s`", "| API_KEY | %s |",
		"Cookie: theme=dark; sid=%s; a=b", "https://%s@github.com/a/b", "https://%s:x-oauth-basic@localhost/a",
		"curl -s -u admin:%s localhost", "mysql -u root -p%s app", "sshpass -p '%s' ssh host", "IDENTIFIED BY '%s';",
		`{"name": "DB_PASSWORD", "value": "%s"}`, `<add key="ApiKey" value="%s" />`, `"app:%s@tcp(db:3306)/x"`,
	}
	drawn := newLot(2)
	for _, value := range []string{drawn.hex(32), drawn.alnum(40), drawn.of(lowerChars+digitChars, 24)} {
		for _, place := range places {
			checkEverywhere(t, Masker{}, strings.Replace(place, "%s", "«"+value+"»", 1))
		}
	}
}

func TestPasswordsThatPeopleChoose(t *testing.T) {
	places := []string{
		"DB_PASSWORD=%s", "PGPASSWORD=%s psql", "SMTP_PASS='%s'", "JWT_SECRET=%s", `"password": "%s"`, "password: %s",
		"--password=%s", "postgres://app:%s@db/x", "redis://:%s@cache.internal:6379/0",
	}
	for _, password := range []string{"hunter2", "Summer2024!", "Tr0ub4dor&3xyz", "aB3$xY9!#pQr7&zZ", "p@ss1word"} {
		for _, place := range places {
			checkEverywhere(t, Masker{}, strings.Replace(place, "%s", "«"+password+"»", 1))
		}
	}
	checkEverywhere(t, Masker{},
		`PASSPHRASE="«correct horse battery staple»"`,
		`password: "«correct-horse-battery»"`,
		`"password": "«a1\"b2\\c3d4»", "next": 1`,
		"password: «Password123»", "secret: «hunter2hunter2»", `DB_PASSWORD=«ab"cd12!x»`,
		"postgres://app:«ab/cd12ef»@db/x",
		"smtp://me%2Bapp:«swordfish»@localhost",
	)
	checkOutsideTranscript(t, Masker{}, secretLabel, "DB_PASSWORD=«swordfish»", "https://me:«abc»@localhost/")
}

func TestOrdinaryTextIsLeftAlone(t *testing.T) {
	drawn := newLot(3)
	checkEverywhere(t, Masker{},
		"cache key: linux-node18-"+drawn.hex(40), `auth_commit = "`+drawn.hex(40)+`"`,
		// Code.
		"const token = generateAccessToken(user)", "cache_key = build_cache_key_for(user)", "password = password2",
		"password: Uint8Array", "secret = base64.b64decode(raw)", "token = tokens[i+1]", "password: req.body.password,",
		`PASSWORD=os.getenv("DB_PASSWORD")`, "apiKey: process.env.OPENAI_API_KEY", "if token == expectedToken2 {",
		`log("password=" + password + ", user=" + user2)`, `password: "Password must have 8 characters"`,
		`["tokens", "symbol2label"]`, `const tokenKind = "Float64Array"`, `"max_tokens": 128000`, "key={item.id}",
		`KeyExchangeMLKEM768 = "mlkem768x25519-sha256"`, "--- PASS: TestHTTP2Retry (0.01s)", "token = d.nextToken2()",
		"auth: oauth2Client,", `password: "required|min:6"`,
		`"generate-password": "^1.7.1-beta.2"`, "password: String!",
		// Placeholders and references.
		"API_KEY=$OPENAI_API_KEY", "TOKEN=${{ secrets.TOKEN }}", "PASSWORD=$(cat pw1)", "API_KEY=your-api-key-here",
		"Authorization: Bearer <token>", "Authorization: Bearer $TOKEN", "ghp_"+strings.Repeat("x", 36), "sk-ant-...",
		"TOKEN=[secret]", "PASSWORD=********", "postgres://user:password@localhost/db", "amqp://${USER}:${PASS}@mq",
		"POSTGRES_PASSWORD=postgres", "TOKEN_FILE=/run/secrets/token2",
		"PWD=/home/me/app2", "SSH_KEY=~/.ssh/id_ed25519",
		// Identifiers.
		"task-0123456789", "sk-fading-circle", "npm_config_registry", "hf_hub_download", "commit "+drawn.hex(40),
		"resume 11111111-2222-3333-4444-555555555555", "cache_key: "+drawn.hex(32), "public_key = "+drawn.alnum(44),
		"integrity sha512-"+drawn.of(base64Text, 86)+"==", "nextPageToken: "+drawn.alnum(30),
		"github.com/sourcegraph/conc "+drawn.hex(40), "base64,eyJ"+drawn.alnum(400),
		// Things with an @.
		"git clone git@github.com:acme/app.git", "assets/logo@2x.png", "npm i @scope/pkg@1.2.3", "pkg@1.2.3-rc.one",
		"http://localhost:4873/@scope/name", "import pytest\n@pytest.fixture\ndef client():",
		// Prose.
		"Fixed the missing key:\nsrc/components/UserList.tsx passes it", "**Change the password policy**",
		"Use Bearer authentication for the token endpoint.", "Pass `--no-cache2` to skip it", "org-wide-settings",
	)
}

func TestAddressesAndOrganizationsStayOnlyInTheTranscript(t *testing.T) {
	const uuid = "11111111-2222-3333-4444-555555555555"
	checkOutsideTranscript(t, Masker{}, emailLabel,
		`"email": "«dev@example.com»",`, "<«a.b+c@mail.example.co.uk»>.", "?u=«dev%40example.com»", "«josé@163.com»",
		`"a\n«dev@example.com»"`, `"\u003c«dev@example.com»\u003e"`,
	)
	checkOutsideTranscript(t, Masker{}, orgLabel,
		`"orgId": "«`+uuid+`»"`, "/organizations/«"+uuid+"»/usage", "anthropic-organization-id: «"+uuid+"»",
		"for organization «org-EXAMPLE000000000000» on", `"orgName": "«dev@example.com's \"Team\"»",`,
	)
}

func TestTheOutputOfAnAuthCheckKeepsItsFields(t *testing.T) {
	const fields = `"loggedIn":true,"authMethod":"claude.ai","apiKeySource":"ANTHROPIC_API_KEY"`
	checkLog(t, Masker{}, `{`+fields+`,"email":"«a@example.com»"}`, emailLabel)
}

func TestRandomSecretsAreMasked(t *testing.T) {
	const rounds, allowedMisses = 500, 3
	drawn := newLot(4)
	var missed []string
	for range rounds {
		lines := append(drawn.keys(),
			"API_KEY="+drawn.hex(32),
			"secret: "+drawn.of(base64Text, 40),
			`"token": "`+drawn.of(alnumChars+"_-", 24)+`"`,
			"DB_PASSWORD=a"+drawn.of(alnumChars+"!#%^*", 15),
		)
		for _, line := range lines {
			if !strings.Contains(transcribe(Masker{}, 0, line), string(secretLabel)) {
				missed = append(missed, line)
			}
		}
	}
	if len(missed) > allowedMisses {
		t.Errorf("missed %q", missed)
	}
}

func TestEncodedDataIsLeftAlone(t *testing.T) {
	drawn := newLot(5)
	for range 5000 {
		checkEverywhere(t, Masker{}, drawn.of(base64Text, 76))
	}
}

// fragments are what the rules react to, for tests that put them together in every order.
func fragments(drawn lot) []string {
	return append(drawn.keys()[:7],
		"password", "API_KEY", "token", "Bearer ", "Cookie", "orgName",
		"org-", "=", ":", ": ", " ", `"`, "'", `\`, "\n",
		"<", "&", ",", "@", "example.com", "https://", "hunter2", "curl -u a:", "123456789012", "│", "-", "/", "é",
		keyHeaderLine("BEGIN", "PRIVATE KEY"), keyHeaderLine("END", "PRIVATE KEY"), drawn.alnum(32), drawn.hex(32),
	)
}

func drawText(t *rapid.T) string {
	return strings.Join(rapid.SliceOfN(rapid.SampledFrom(fragments(newLot(6))), 0, 40).Draw(t, "text"), "")
}

func checkJSONStaysValid(t rapid.TB, name, text string) {
	document, err := json.Marshal(map[string]string{name: text, "next": "hunter2"})
	if err != nil {
		t.Fatal(err)
	}
	masked := Masker{}.Mask(string(document))
	if !json.Valid([]byte(masked)) {
		t.Fatalf("%s became %s", document, masked)
	}
}

func TestJSONStaysValid(t *testing.T) {
	checkJSONStaysValid(t, "message", "password='")
	rapid.Check(t, func(t *rapid.T) {
		name := rapid.SampledFrom([]string{"message", "password", "orgName", "password:", "a token="}).Draw(t, "name")
		checkJSONStaysValid(t, name, drawText(t))
	})
}

func TestAMaskerIsSafeForConcurrentUse(t *testing.T) {
	m := New([]string{"A_TOKEN=hunter2hunter2"})
	var users sync.WaitGroup
	for _, key := range newLot(7).keys() {
		users.Go(func() { checkEverywhere(t, m, "«hunter2hunter2» and «"+key+"»") })
	}
	users.Wait()
}

func FuzzMask(f *testing.F) {
	for _, fragment := range fragments(newLot(8)) {
		f.Add(fragment+"=", "\n"+fragment, uint8(20))
	}
	const secret = "0123456789ZYXW"
	m := New([]string{"A_TOKEN=" + secret})
	f.Fuzz(func(t *testing.T, before, after string, cols uint8) {
		text := before + secret + after
		logged, transcribed := m.Mask(text), transcribe(m, int(cols), text)
		if strings.Contains(logged+" "+transcribed+" "+m.MaskParagraph(text), secret) {
			t.Error("the secret is left")
		}
		lines := strings.Count(text, "\n")
		if strings.Count(logged, "\n") != lines || strings.Count(transcribed, "\n") != lines {
			t.Errorf("lines are lost: %q, %q", logged, transcribed)
		}
		checkJSONStaysValid(t, before, after)
	})
}
