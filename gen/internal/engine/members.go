package engine

import "reflect"

// Members returns the fields and methods of every type that a template can reach from its data, by a name such as
// "spec.Operator".
func Members(data reflect.Type) map[string][]string {
	members := map[string][]string{}
	var visit func(reflect.Type)
	visit = func(t reflect.Type) {
		if _, seen := members[t.String()]; seen {
			return
		}
		if t.PkgPath() != "" {
			members[t.String()] = nil
			add := func(name string) { members[t.String()] = append(members[t.String()], name) }
			for method := range reflect.PointerTo(t).Methods() {
				add(method.Name)
				for result := range method.Type.Outs() {
					visit(result)
				}
			}
			if t.Kind() == reflect.Struct {
				for _, field := range reflect.VisibleFields(t) {
					if field.IsExported() {
						add(field.Name)
						visit(field.Type)
					}
				}
			}
		}
		if kind := t.Kind(); kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map {
			visit(t.Elem())
		}
	}
	visit(data)
	return members
}
