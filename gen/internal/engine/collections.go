package engine

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/tosagen/tosagen/internal/phrase"
)

// index replaces text/template's own, which gives a zero value for a key that a map lacks.
func index(collection any, path ...any) (any, error) {
	for _, key := range path {
		from, at := reflect.ValueOf(collection), reflect.ValueOf(key)
		switch {
		case from.Kind() == reflect.Map && at.Kind() == reflect.String && from.Type().Key().Kind() == reflect.String:
			value := from.MapIndex(at.Convert(from.Type().Key()))
			if !value.IsValid() {
				known, _ := keys(collection)
				return nil, fmt.Errorf("the map has no key %q%s", key, phrase.Hint(at.String(), known))
			}
			collection = value.Interface()
		case from.Kind() != reflect.Slice || !at.CanInt():
			return nil, fmt.Errorf("a %T cannot be indexed by a %T", collection, key)
		case at.Int() < 0 || at.Int() >= int64(from.Len()):
			return nil, fmt.Errorf("index %d is outside a list of %d", at.Int(), from.Len())
		default:
			collection = from.Index(int(at.Int())).Interface()
		}
	}
	return collection, nil
}

// keys sorts, unlike sprig's.
func keys(dictionary any) ([]string, error) {
	from := reflect.ValueOf(dictionary)
	if from.Kind() != reflect.Map {
		return nil, errors.New("only a map has keys")
	}
	var names []string
	for _, key := range from.MapKeys() {
		names = append(names, key.String())
	}
	slices.Sort(names)
	return names, nil
}

// hasKey takes any map, unlike sprig's.
func hasKey(dictionary, key any) (bool, error) {
	names, err := keys(dictionary)
	return slices.Contains(names, fmt.Sprint(key)), err
}

// get is index for a key that may be missing, which gives "".
func get(dictionary, key any) (any, error) {
	if found, err := hasKey(dictionary, key); !found {
		return "", err
	}
	return index(dictionary, fmt.Sprint(key))
}

// has and without compare members as they print. Sprig's would find no "fp16_t" in a list of types.
func has(member, list any) (bool, error) {
	rest, err := without(list, member)
	return err == nil && len(rest) < reflect.ValueOf(list).Len(), err
}

func without(list any, members ...any) ([]any, error) {
	from := reflect.ValueOf(list)
	if from.Kind() != reflect.Slice {
		return nil, fmt.Errorf("a %T is no list", list)
	}
	rest := []any{}
	for _, item := range from.Seq2() {
		if !slices.ContainsFunc(members, func(member any) bool { return fmt.Sprint(member) == fmt.Sprint(item) }) {
			rest = append(rest, item.Interface())
		}
	}
	return rest, nil
}
