package value

import "encoding/json"

// AppendQuoted appends a string as JSON.
func AppendQuoted(out []byte, text string) []byte {
	for i := range len(text) {
		if c := text[i]; c < ' ' || c > '~' || c == '"' || c == '\\' {
			quoted, _ := json.Marshal(text) //nolint:errchkjson // It is a string.
			return append(out, quoted...)
		}
	}
	return append(append(append(out, '"'), text...), '"')
}
