package redact

import "strings"

// nameKind is what the name of a variable, field, header or flag says about its value.
type nameKind int

const (
	ordinaryName nameKind = iota // TOKEN_FILE, cache_key, author
	bareKeyName                  // key, which is mostly that of a map
	keyName                      // MAILGUN_KEY, TOKEN_STAGING: perhaps a credential
	tokenName                    // API_KEY, authToken, client_secret: a credential that a machine made
	passwordName                 // DB_PASSWORD, passphrase: one that a person may have chosen
)

// nameKeywords holds a part of every name that is not ordinary.
var nameKeywords = []string{"key", "token", "secret", "pass", "pwd", "_pw", "_pat", "auth", "bearer", "cred", "sig"}

// kindOfName goes by the last word that means a credential, and the words on either side of it.
func kindOfName(name string) nameKind {
	kind := ordinaryName
	previous := ""
	for word := range wordsOf(name) {
		word = strings.ToLower(word)
		own := kindOfWord(previous, word)
		switch {
		case own != ordinaryName:
			kind = own
		case describesCredential(word):
			kind = ordinaryName
		case kind != ordinaryName && !namesVariant(word):
			kind = keyName
		}
		previous = word
	}
	return kind
}

func kindOfWord(previous, word string) nameKind {
	switch word {
	case "key", "keys":
		return kindOfKey(previous)
	case "token", "tokens":
		return kindOfToken(previous)
	case "secrets", "credential", "credentials", "creds", "auth", "authorization", "bearer":
		return tokenName
	case "pass":
		return kindOfPass(previous)
	case "passphrase", "passcode", "pwd", "pw":
		return passwordName
	case "pat":
		return keyName
	case "sig", "signature":
		if previous == "" && word == "sig" || previous == "amz" {
			return keyName // of a signed URL
		}
	}
	switch {
	case strings.HasSuffix(word, "password"), strings.HasSuffix(word, "passwd"), word == "sshpass", word == "dbpass":
		return passwordName
	case strings.HasSuffix(word, "secret"), strings.HasSuffix(word, "token"):
		return tokenName
	case strings.HasSuffix(word, "key") && kindOfKey(strings.TrimSuffix(word, "key")) == tokenName:
		return tokenName
	}
	return ordinaryName
}

func kindOfKey(qualifier string) nameKind {
	switch qualifier {
	case "":
		return bareKeyName
	case "api", "secret", "access", "private", "priv", "auth", "master", "encryption", "signing", "license", "account",
		"app", "admin", "service", "subscription":
		return tokenName
	case "public", "pub", "publishable", "site", "host", "gpg", "cache", "sort", "primary", "foreign", "partition",
		"row", "object", "idempotency", "routing", "map", "index", "lookup", "storage", "project", "issue", "websocket",
		"socket", "restore", "unique", "dedup", "group", "lock", "item", "query", "s", "blob", "file":
		return ordinaryName
	}
	return keyName
}

func kindOfToken(qualifier string) nameKind {
	switch qualifier {
	case "page", "next", "continuation", "pagination", "cancel", "cancellation", "idempotency", "max", "min", "input",
		"output", "request", "creation", "starting", "key", "eos", "bos", "pad":
		return ordinaryName
	}
	return tokenName
}

func kindOfPass(qualifier string) nameKind {
	switch qualifier {
	case "first", "second", "last", "next", "render", "proxy", "fastcgi", "uwsgi", "by", "low", "high", "test", "tests":
		return ordinaryName
	}
	return passwordName
}

// describesCredential reports whether a word makes the name that of a fact about a credential, as in KEY_ID.
func describesCredential(word string) bool {
	switch word {
	case "id", "ids", "name", "names", "file", "path", "dir", "sock",
		"url", "uri", "endpoint", "host", "type", "method",
		"mode", "source", "provider", "helper", "command", "ref", "arn", "env", "var", "field", "label", "prefix",
		"pattern", "regex", "format", "hash", "sha", "digest", "fingerprint", "count", "size", "length", "len", "limit",
		"ttl", "ms", "timeout", "expiry", "version", "algorithm", "address", "user", "username", "chars", "error",
		"exchange", "algo", "commit", "rev", "revision", "checksum":
		return true
	}
	return false
}

// namesVariant reports whether a word leaves the name that of the credential itself, as in SECRET_KEY_BASE.
func namesVariant(word string) bool {
	switch word {
	case "base", "value", "data", "string", "old", "new", "prod", "production", "staging", "dev", "confirmation":
		return true
	}
	return false
}
