package jsonfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"strconv"
	"unicode/utf8"

	"github.com/tosagen/tosagen/internal/input/textfile"
	"github.com/tosagen/tosagen/spec"
)

// ReadValue reads a file of any shape, for a template. A value is a map[string]any, an []any, a string, a bool, nil,
// or what [Number] returns. The error is of type spec.Diagnostics.
func ReadValue(source spec.Source) (any, error) {
	text, err := textfile.Decode(source.Data)
	if err == nil && !utf8.Valid(text) {
		err = errors.New("the file is not valid UTF-8; save it as UTF-8")
	}
	if err == nil {
		// A decoder would pass over what follows the first value.
		err = json.Unmarshal(text, new(json.RawMessage))
	}
	var value any
	if err == nil {
		decoder := json.NewDecoder(bytes.NewReader(text))
		decoder.UseNumber()
		err = decoder.Decode(&value)
	}
	if err != nil {
		return nil, locate(source.Name, text, err)
	}
	return withInts(value), nil
}

// Number returns an int for a whole number. Any other number is a json.Number, so that 1.10 prints as it was typed.
// What is no number in JSON stays a string.
func Number(text string) any {
	if !json.Valid([]byte(text)) {
		return text
	}
	if whole, err := strconv.Atoi(text); err == nil {
		return whole
	}
	return json.Number(text)
}

func withInts(value any) any {
	switch value := value.(type) {
	case json.Number:
		return Number(string(value))
	case []any:
		for i, item := range value {
			value[i] = withInts(item)
		}
	case map[string]any:
		for key, item := range value {
			value[key] = withInts(item)
		}
	}
	return value
}
