package engine

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
)

func toJSON(value any, indent string) (string, error) {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	err := encoder.Encode(plain(value))
	return strings.TrimSuffix(out.String(), "\n"), err
}

// plain replaces each part of the model with the words that it prints as: those structs point to each other, and
// their layout is no format.
func plain(value any) any {
	from := reflect.ValueOf(value)
	if number, ok := value.(json.Number); ok {
		return number
	}
	if named, ok := value.(fmt.Stringer); ok {
		if from.Kind() == reflect.Pointer && from.IsNil() {
			return nil
		}
		return named.String()
	}
	switch from.Kind() {
	case reflect.Slice:
		items := make([]any, from.Len())
		for i := range items {
			items[i] = plain(from.Index(i).Interface())
		}
		return items
	case reflect.Map:
		entries := map[string]any{}
		for key, item := range from.Seq2() {
			entries[key.String()] = plain(item.Interface())
		}
		return entries
	default:
		return value
	}
}
