package redact

import (
	"iter"
	"strings"
	"sync"
	"unicode/utf8"
)

// sampleSize is how much of a long text is judged.
const sampleSize = 96

// usualFollowers lists, for each letter, those that often follow it in the words of English and of programs.
// They make up 97% of the pairs there, and under half of the pairs in random text.
var usualFollowers = [26]string{
	"bcdfgiklmnprstuvwxy", "aeijlorsuy", "acehiklmorstuy", "abdeilorsuy", "abcdefgilmnopqrstuvwxy", // a to e
	"aefgilorstuy", "aeghilnorsu", "aeiortu", "abcdefglmnoprstvxz", "aeosu", "aeins", // f to k
	"adefilostuy", "abdeilmopsuy", "acdefgiklmnopstuvy", "abcdefgiklmnoprstuvwx", "acdehiloprstuy", // l to p
	"u", "acdefgiklmnoprstuvy", "acefhiklmopstuwy", "acdefhilmoprstuwxy", "abcdefgilmnoprst", // q to u
	"aeio", "aehinorsw", "aeipt", "imnpst", "aei", // v to z
}

// pair is what two neighbouring bytes add to the counts of oddPairs.
type pair struct {
	counted, odd uint8
	// These are odd only in some places.
	startsCamelWord, bothDigits uint8
}

// pairs is a table because random text defeats the processor's guess at every branch.
var pairs = sync.OnceValue(func() *[utf8.RuneSelf][utf8.RuneSelf]pair {
	var table [utf8.RuneSelf][utf8.RuneSelf]pair
	for _, a := range []byte(alnumChars) {
		for _, b := range []byte(alnumChars) {
			table[a][b] = pairOf(a, b)
		}
	}
	return &table
})

func pairOf(a, b byte) pair {
	switch {
	case digits.has(a) && digits.has(b):
		return pair{counted: 1, bothDigits: 1}
	case digits.has(a) || digits.has(b):
		return pair{counted: 1, odd: 1}
	case lowers.has(a) && uppers.has(b):
		return pair{counted: 1, startsCamelWord: 1}
	case strings.IndexByte(usualFollowers[toLower(a)-'a'], toLower(b)) < 0:
		return pair{counted: 1, odd: 1}
	default:
		return pair{counted: 1}
	}
}

// oddPairs counts the neighbours in text that would be unusual in words and identifiers, and all the
// neighbours that are letters or digits.
func oddPairs(text string) (odd, all int) {
	const lastASCII, pairsInYear = utf8.RuneSelf - 1, 3
	table := pairs()
	digitPairs := 0
	for i := 1; i < min(len(text), sampleSize); i++ {
		next := table[min(text[i-1], lastASCII)][min(text[i], lastASCII)]
		all += int(next.counted)
		odd += int(next.odd)
		digitPairs = (digitPairs + 1) * int(next.bothDigits)
		if digitPairs > pairsInYear {
			odd++
		}
		followsOneLetter := !lowers.has(text[max(i-2, 0)]) // a word of camel case is longer
		if followsOneLetter {
			odd += int(next.startsCamelWord)
		}
	}
	return odd, all
}

func toLower(letter byte) byte { return letter | ('a' - 'A') }

// looksRandom reports whether a machine seems to have drawn text by lot.
func looksRandom(text string) bool {
	const minOdd, minHex, minMixed = 5, 16, 20
	if len(text) >= minHex && isHexID(text) {
		return true
	}
	odd, all := oddPairs(text)
	return odd >= minOdd && odd*3 >= all || len(text) >= minMixed && mixesCases(text)
}

// mixesCases reports whether text has about as many capitals as small letters, which identifiers have not.
func mixesCases(text string) bool {
	text = text[:min(len(text), sampleSize)]
	capitals := uppers.count(text)
	return capitals*5 >= len(text)*2 && lowers.count(text)*4 >= len(text) && !strings.ContainsAny(text, "_. ")
}

// readsAsWords reports whether text is clearly words, a file name or an identifier.
// Some text neither does this nor looks random.
func readsAsWords(text string) bool {
	const minMixed = 8
	odd, all := oddPairs(text)
	return odd*5 <= all && (len(text) < minMixed || !mixesCases(text))
}

var hexIDChars = newCharset(digitChars + "abcdefABCDEF-")

// isHexID reports whether text has the form of a hash or a UUID.
func isHexID(text string) bool {
	return hexIDChars.all(text) && digits.count(text) > 0 && letters.count(text) > 0
}

// wordsOf splits an identifier: "getAPIKey_2" gives get, API and Key.
func wordsOf(identifier string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for rest := identifier; rest != ""; {
			word := firstWord(rest)
			rest = rest[max(len(word), 1):]
			if word != "" && !yield(word) {
				return
			}
		}
	}
}

func firstWord(text string) string {
	capitals := len(uppers.prefix(text))
	small := len(lowers.prefix(text[capitals:]))
	if capitals > 1 && small > 1 {
		return text[:capitals-1]
	}
	return text[:capitals+small]
}

// containsFold takes its words in lower case.
func containsFold(text string, words ...string) bool {
	lower := strings.ToLower(text)
	for _, word := range words {
		if strings.Contains(lower, word) {
			return true
		}
	}
	return false
}
