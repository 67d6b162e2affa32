package sentence

import (
	"regexp"
	"strings"
)

var (
	// ordinal matches 3 and 1000, but no year: those more often end a sentence.
	ordinal = regexp.MustCompile(`^(\d{1,3}|1000)$`)

	// beforeCardinals are the tokens after which a number is no ordinal.
	beforeCardinals = setOf(`% yüzde binde bin milyon`)

	numberWord = regexp.MustCompile(`^(bir|iki|üç|dört|beş|altı|yedi|sekiz|dokuz|on|yirmi|otuz|kırk|elli|altmış|yetmiş|seksen|doksan|yüz|bin)+([ıiuü]?nc[ıiuü])?$`)

	capitalized = regexp.MustCompile(`^\p{Lu}\p{Ll}`)

	// shortened matches an initial, a Roman numeral, and a word without a vowel that is
	// not all capitals: Gn and şb, but not TBMM. The pronoun o is a word.
	shortened = regexp.MustCompile(`^(\p{Lu}|[aeıiöuü]|[IVX]+|\p{Lu}?[bcçdfgğhjklmnprsştvyz]+)$`)

	// abbreviations are those that the tokenizer does not list, most because they are words too.
	abbreviations = setOf(`Ar Arş As Asb Ast Bak Baş Bes Bul Böl Cum Der Doğ Ed Eğt Ens Fak Gaz İlç İst İth İhr
		Kom Koop Kor Kur Mak Mad Mim No Ord Ort Paz Res San Say Sok Şek Teğ Tel Tur Uz Üni Ünv Üniv Vet Vol Yar Yard Yay Yön
		NO SAN SOK TEL mah cad sok apt no tel prof doç yak yakl ort maks max min bknz`)

	// openers often start a sentence, and hardly ever follow a title or an ordinal.
	openers = setOf(`Ama Ancak Ardından Artık Aslında Ayrıca Bazı Belki Ben Bence Biz Böyle Böylece Bu Buna Bunlar
		Bunları Bunların Bunu Bunun Burada Çünkü Daha Dolayısıyla Eğer Fakat Hatta Hem Her Herkes Hiç İşte Oysa Onlar Onu
		Onun Orada Öte Peki Sen Siz Sonra Şimdi Şu Üstelik Yani Yine Zaten Zira`)

	// quotatives tie the words before them to the clause that reports them.
	quotatives = setOf(`dedi dedik dediler dedim demiş demişti der derdi diye diyen diyerek diyor diyordu`)
)

func opensSentence(t token) bool { return openers[string(t.text)] }
func isQuotative(t token) bool   { return quotatives[string(t.text)] }

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}
