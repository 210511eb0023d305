package spec

import (
	"slices"
	"strconv"
	"strings"

	"github.com/beevik/etree"

	"github.com/tosagen/tosagen/internal/input/xmltree"
	"github.com/tosagen/tosagen/internal/phrase"
)

// resolver turns an XML tree into the model. This file has the declarations that operators refer to.
type resolver struct {
	reader
	spec  *Spec
	types *typeCatalog
	// oldNotation is for files from before extensions, where what names no profile belongs to all of them.
	oldNotation bool
	census      census
}

func resolve(file string, doc, schema *xmltree.Document) (*Spec, Diagnostics) {
	r := &resolver{reader: reader{file: file, doc: doc}, spec: &Spec{}}
	r.types = newTypeCatalog(r.spec, schema)
	root := doc.Root
	if root.Tag != "tosa" {
		r.errorf(root, "", "the root element is <%s>, not <tosa>", root.Tag)
		return nil, r.faults
	}
	r.expect(root, nil, "version", "profiles", "profile_extensions", "levels", "operators", "enum")
	r.oldNotation = root.SelectElement("profile_extensions") == nil && root.FindElement(".//op_profile") == nil
	r.version(root)

	targetParts, enums, operators := scope{}, scope{}, scope{}
	r.eachIn(root, "profiles", "profile", func(el *etree.Element) { r.profile(el, targetParts) })
	r.eachIn(root, "profile_extensions", "profile_extension", func(el *etree.Element) { r.extension(el, targetParts) })
	r.eachIn(root, "levels", "level", func(el *etree.Element) { r.level(el, targetParts) })
	each(root, "enum", func(el *etree.Element) { r.enum(el, enums) })
	if !r.withinDeclarationLimit(root) {
		return nil, r.faults
	}
	r.checkProfileChoices()
	r.eachIn(root, "operators", "operatorgroup", func(el *etree.Element) { r.group(el, operators) })
	if !r.census.tooLarge {
		r.expand()
	}
	return r.spec, r.faults
}

// maxDeclarations bounds each list that is searched by name, which keeps loading linear in the size of the file.
const maxDeclarations = 256

func (r *resolver) withinDeclarationLimit(root *etree.Element) bool {
	s := r.spec
	if max(len(s.Profiles), len(s.Extensions), len(s.Levels), len(s.Enums)) > maxDeclarations {
		r.errorf(root, "", "the file declares more profiles, extensions, levels or enums than the limit of %d each", maxDeclarations)
		return false
	}
	return true
}

func (r *resolver) version(root *etree.Element) {
	el := r.single(root, "version")
	if el == nil {
		r.errorf(root, "", "<tosa> has no <version>")
		return
	}
	r.expect(el, []string{"major", "minor", "patch", "draft"})
	number := func(attr string) int {
		n := r.integer(el, attr)
		if n < 0 || n > 1<<16-1 {
			r.errorf(el, attr, "%s is %d, which is no part of a version", attr, n)
		}
		return int(n)
	}
	r.spec.Version = Version{number("major"), number("minor")}
	r.spec.Patch, r.spec.Draft, r.spec.Pos = number("patch"), r.boolean(el, "draft"), r.pos(el)
}

// targetPart reads the name of a profile, an extension or a level. Targets spell all three alike.
func (r *resolver) targetPart(el *etree.Element, declared scope, what string) string {
	name := r.label(el, what)
	if line, ok := declared[strings.ToLower(ShortName(name))]; ok && name != "" {
		r.errorf(el, "name", "%s %q is already declared on line %d", what, name, line)
	} else {
		declared[strings.ToLower(ShortName(name))] = r.pos(el).Line
	}
	return name
}

func (r *resolver) profile(el *etree.Element, declared scope) {
	r.expect(el, []string{"name", "profile", "description", "status"})
	profile := &Profile{
		Name: r.targetPart(el, declared, "profile"), Title: attribute(el, "profile"),
		Description: attribute(el, "description"), Status: attribute(el, "status"), Pos: r.pos(el),
	}
	if profile.Title == "" {
		profile.Title = oneLine(el)
	}
	r.spec.Profiles = append(r.spec.Profiles, profile)
}

func (r *resolver) extension(el *etree.Element, declared scope) {
	r.expect(el, []string{"name", "description", "status"}, "profile_supported")
	extension := &Extension{
		Name:        r.targetPart(el, declared, "extension"),
		Description: attribute(el, "description"), Status: attribute(el, "status"), Pos: r.pos(el),
	}
	each(el, "profile_supported", func(el *etree.Element) {
		name := r.text(el)
		if r.spec.Profile(name) == nil {
			r.errorf(el, "", "profile %q is not declared%s", name, phrase.Hint(name, r.spec.profileNames()))
		}
		if !slices.Contains(extension.Profiles, name) {
			extension.Profiles = append(extension.Profiles, name)
		}
	})
	r.spec.Extensions = append(r.spec.Extensions, extension)
}

func (r *resolver) level(el *etree.Element, declared scope) {
	r.expectChildren(el)
	level := &Level{Name: r.targetPart(el, declared, "level"), Description: oneLine(el), Pos: r.pos(el)}
	for _, attr := range el.Attr {
		switch {
		case attr.Key == "name" || isNamespaced(attr):
		case strings.HasPrefix(attr.Key, "max_") && isIdentifier(attr.Key):
			level.Maxima = append(level.Maxima, Maximum{strings.ToUpper(attr.Key), r.integer(el, attr.Key)})
		default:
			r.errorf(el, attr.Key, "<level> has the attribute %q, but the name of a maximum starts with max_", attr.Key)
		}
	}
	r.spec.Levels = append(r.spec.Levels, level)
}

func (r *resolver) enum(el *etree.Element, declared scope) {
	r.expect(el, []string{"name", "description", "extension"}, "enumval")
	enum := &Enum{
		Name: r.identifier(el, "name", "enum"), Description: attribute(el, "description"),
		Extension: r.extensionName(el, "extension"), Pos: r.pos(el),
	}
	r.declare(declared, el, "enum", enum.Name)
	valueNames, numbers := scope{}, scope{}
	each(el, "enumval", func(el *etree.Element) {
		r.expect(el, []string{"name", "value", "description", "extension", "or_extension"})
		value := &EnumValue{
			Name: r.identifier(el, "name", "enum value"), Value: r.integer(el, "value"),
			Description: attribute(el, "description"), Pos: r.pos(el),
		}
		r.declare(valueNames, el, "enum value", value.Name)
		r.declare(numbers, el, "enum number", strconv.FormatInt(value.Value, 10))
		for _, attr := range []string{"extension", "or_extension"} {
			if name := r.extensionName(el, attr); name != "" {
				value.Extensions = append(value.Extensions, name)
			}
		}
		enum.Values = append(enum.Values, value)
	})
	r.spec.Enums = append(r.spec.Enums, enum)
}

func (r *resolver) extensionName(el *etree.Element, attr string) string {
	name := attribute(el, attr)
	if name != "" && r.spec.Extension(name) == nil {
		r.errorf(el, attr, "extension %q is not declared%s", name, phrase.Hint(name, r.spec.extensionNames()))
	}
	return name
}

// requirement reads the alternatives under parent, in either notation.
func (r *resolver) requirement(parent *etree.Element) Requirement {
	var requirement Requirement
	for el := range xmltree.Children(parent) {
		if el.Tag == "op_profile" || el.Tag == "profile" {
			requirement = append(requirement, r.alternative(el))
		}
	}
	return requirement
}

var alternativeAttrs = []string{"name", "and_name", "and_name2"}

func (r *resolver) alternative(el *etree.Element) Alternative {
	r.expect(el, alternativeAttrs)
	var a Alternative
	for _, attr := range alternativeAttrs {
		switch name := attribute(el, attr); {
		case name == "" && attr != "name":
		case name == deduceExt && el.Parent().Tag == "typesupport":
			a.Deduce = true
		case r.spec.Profile(name) != nil:
			a.Profiles = append(a.Profiles, name)
		case r.spec.Extension(name) != nil:
			a.Extensions = append(a.Extensions, name)
		default:
			declared := slices.Concat(r.spec.profileNames(), r.spec.extensionNames())
			r.errorf(el, attr, "profile or extension %q is not declared%s", name, phrase.Hint(name, declared))
		}
	}
	a.Profiles, a.Extensions = sortedSet(a.Profiles), sortedSet(a.Extensions)
	return a
}

func (r *resolver) everyProfile() Requirement {
	var requirement Requirement
	for _, profile := range r.spec.Profiles {
		requirement = append(requirement, Alternative{Profiles: []string{profile.Name}})
	}
	return requirement
}
