package redact

import "strings"

const (
	// minSecret is the shortest value worth masking. Shorter ones, such as "1", occur all over plain text.
	minSecret = 6
	minToken  = 12
	minKey    = 16
	// longestWord is the most letters that are taken for one dictionary word.
	longestWord = 13
)

// setting is how a value is written, which says how likely it is to be data and not code or prose.
type setting int

const (
	inProse   setting = iota // password VALUE
	inCode                   // password = VALUE, which may also be a line of YAML or INI
	inQuotes                 // "password": "VALUE"
	inCommand                // PASSWORD=VALUE, --password VALUE, Authorization: Bearer VALUE
)

var (
	tokenChars      = newCharset(alnumChars + "_-.+/=~:|%")
	identifierChars = newCharset(alnumChars + "_$.")
	passphraseChars = newCharset(lowerChars + "-")
	pathChars       = newCharset(alnumChars + "_-./\\:~@ ")
)

// isSecret judges a value that has been given a name of this kind.
func (kind nameKind) isSecret(value string, written setting, scope scope) bool {
	if len(value) < minSecret || !kind.fits(value, written, scope) {
		return false
	}
	isCode := written <= inCode && isExpression(value)
	return !isCode && !isPlaceholder(value) && !isLocation(value)
}

func (kind nameKind) fits(value string, written setting, scope scope) bool {
	switch kind {
	case passwordName:
		return isPassword(value, written, scope)
	case tokenName:
		return isToken(value, written, scope)
	case keyName:
		return written != inProse && isRandomToken(value, minKey) && (scope == allPrivate || !hasIDParts(value))
	case bareKeyName:
		isID := isHexID(value) || hasIDParts(value)
		return written != inProse && isRandomToken(value, minKey) && (scope == allPrivate || !isID)
	default:
		return false
	}
}

func isRandomToken(value string, minLength int) bool {
	return len(value) >= minLength && tokenChars.all(value) && looksRandom(value)
}

// hasIDParts reports whether value is put together from short parts, like a UUID or the name of an object.
func hasIDParts(value string) bool {
	const shortPart = 10
	separators := len(value) - alphanumerics.count(value)
	isOneCase := min(uppers.count(value), lowers.count(value))*5 < len(value)
	return separators*shortPart > len(value) && isOneCase
}

func isToken(value string, written setting, scope scope) bool {
	switch {
	case written == inProse:
		return isRandomToken(value, minKey)
	case strings.Contains(value, " "):
		return false
	case written == inCommand:
		isName := scope == secretsOnly && strings.ContainsAny(value, "-_") && isPlainName(value)
		return !isName && isPassword(value, written, scope)
	case len(value) < minToken:
		return false
	case looksRandom(value):
		return true
	case written == inCode && isVariable(value):
		return false
	default:
		isSlug := !alphanumerics.all(value) && readsAsWords(value)
		return hasArbitraryNumber(value) && letters.count(value) > 0 && !isSlug
	}
}

func isPassword(value string, written setting, scope scope) bool {
	switch {
	case strings.Contains(value, " "):
		isSentence := readsAsWords(value) || !hasPasswordSymbol(value) && !hasArbitraryNumber(value)
		return !namesCredential(value) && (written == inCommand || !isSentence && len(value) < maxName)
	case isStockWord(value):
		return false
	case digits.all(value):
		return written >= inQuotes
	case looksRandom(value):
		return true
	case written <= inCode && isVariable(value), written < inCommand && isSetting(value):
		return false
	case hasArbitraryNumber(value) || hasPasswordSymbol(value):
		return letters.count(value) >= 3
	case written < inQuotes || namesCredential(value) && !letters.all(value):
		return false
	case written == inCommand:
		return scope == allPrivate || !isOneWord(value)
	default:
		return len(value) > longestWord && passphraseChars.all(value)
	}
}

func isPlainName(value string) bool {
	return nameChars.all(value) && !hasArbitraryNumber(value) && readsAsWords(value)
}

// isVariable tells password2, form2Data and user_2 from hunter2 and Secret123.
func isVariable(value string) bool {
	isCompound := lowers.starts(value) && uppers.count(value) > 0 || strings.Contains(value, "_")
	hasLongNumber := digits.count(value) > 1 && hasArbitraryNumber(value)
	return identifierChars.all(value) && !hasLongNumber && (isCompound || namesCredential(value))
}

// isSetting recognizes ^1.7.1-beta, required|min:6 and form.password2.
func isSetting(value string) bool {
	isVersion := digits.starts(strings.TrimLeft(value, "^~")) && strings.Count(value, ".") >= 2
	isKeyPath := strings.Contains(value, ".") && identifierChars.all(value) && namesCredential(value)
	return (isVersion || isKeyPath || strings.ContainsAny(value, "|:")) && readsAsWords(value)
}

// isOneWord reports whether value could be in a dictionary.
func isOneWord(value string) bool {
	return len(value) <= longestWord && firstWord(value) == value && readsAsWords(value)
}

// isStockWord reports whether value is what examples and local set-ups put where a password goes.
func isStockWord(value string) bool {
	switch strings.ToLower(value) {
	case "password", "passwd", "pass", "pwd", "pw", "passphrase", "secret", "token", "key", "apikey", "mypassword",
		"user", "username", "admin", "root", "guest", "test", "testing",
		"dummy", "default", "development", "foo", "bar",
		"postgres", "postgresql", "mysql", "mariadb", "mongo", "redis", "rabbitmq", "minioadmin", "elastic", "docker",
		"string", "true", "false", "null", "none", "undefined", "required", "optional", "enabled", "disabled", "hidden",
		"x-oauth-basic", "oauth2", "aws4-hmac-sha256":
		return true
	}
	return false
}

func namesCredential(value string) bool {
	return containsFold(value, "pass", "pwd", "secret", "token", "key", "auth", "cred")
}

// hasArbitraryNumber tells Summer2024 and hunter2 from base64, Uint8Array and v2.
func hasArbitraryNumber(value string) bool {
	for i := 0; i < len(value); i++ {
		number := digits.prefix(value[i:])
		isVersion := i > 0 && toLower(value[i-1]) == 'v'
		switch number {
		case "", "8", "16", "32", "64", "128", "256", "384", "509", "512":
		default:
			if !isVersion {
				return true
			}
		}
		i += len(number)
	}
	return false
}

func hasPasswordSymbol(value string) bool {
	return strings.ContainsAny(strings.TrimSuffix(value, "!"), "!@#$%^&*")
}
