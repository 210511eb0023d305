package spec

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tosagen/tosagen/internal/phrase"
)

// Target is what a backend implements. It holds names, so it can be put to any revision.
type Target struct {
	Version    Version  // 1.0
	Profiles   []string // PRO-INT; at least one
	Extensions []string // EXT-INT16
	Level      string   // 8K or none
}

const defaultLevel = "none"

// String returns the usual spelling: "TOSA-1.0+INT+int16+8k".
func (t *Target) String() string {
	parts := slices.Concat([]string{"TOSA-" + t.Version.String()}, names(t.Profiles, ShortName), names(t.Extensions, ShortName))
	if t.Level != "" && t.Level != defaultLevel {
		parts = append(parts, strings.ToLower(t.Level))
	}
	return strings.Join(parts, "+")
}

// Meets reports whether the target holds all of one of the requirement's alternatives.
func (t *Target) Meets(r Requirement) bool {
	return slices.ContainsFunc(r, func(a Alternative) bool {
		return !a.Deduce && containsAll(t.Profiles, a.Profiles) && containsAll(t.Extensions, a.Extensions)
	})
}

// Allows reports whether the target gets a tuple.
func (t *Target) Allows(tuple *Tuple) bool {
	return t.Version.Includes(tuple.Row.Version) && t.Meets(tuple.Requires)
}

// ParseTarget reads a target such as "TOSA-1.0+INT+int16+8k" and checks it with [Spec.CheckTarget].
//
// Letter case is free. The version may have a patch number, and may end in ".draft" as MLIR's does. Profiles and
// extensions may be spelled in full (PRO-INT, pro_int, EXT-MX-COMMON); cf and var are short for controlflow and
// variable. With no level it is none.
func (s *Spec) ParseTarget(text string) (*Target, error) {
	target, err := s.readTarget(text)
	if err == nil {
		err = s.CheckTarget(target)
	}
	if err != nil {
		return nil, fmt.Errorf("target %q: %w", text, err)
	}
	return target, nil
}

func (s *Spec) readTarget(text string) (*Target, error) {
	parts := strings.Split(text, "+")
	version, err := parseTargetVersion(parts[0])
	if err != nil {
		example := Target{Version: s.Version, Profiles: s.profileNames()}
		return nil, fmt.Errorf("it must start with a version, as in %s", &example)
	}
	target := &Target{Version: version}
	named := map[string]bool{}
	for _, part := range parts[1:] {
		name, err := s.targetPart(strings.TrimSpace(part))
		if err != nil {
			return nil, err
		}
		named[name] = true
	}
	unnamed := func(name string) bool { return !named[name] }
	target.Profiles = slices.DeleteFunc(s.profileNames(), unnamed)
	target.Extensions = slices.DeleteFunc(s.extensionNames(), unnamed)
	switch levels := slices.DeleteFunc(s.levelNames(), unnamed); len(levels) {
	case 0:
		target.Level = defaultLevel
	case 1:
		target.Level = levels[0]
	default:
		return nil, fmt.Errorf("it names more than one level: %s", strings.Join(levels, ", "))
	}
	return target, nil
}

func parseTargetVersion(text string) (Version, error) {
	text = strings.TrimLeft(strings.TrimPrefix(strings.ToUpper(strings.TrimSpace(text)), "TOSA"), "-_")
	text = strings.TrimSuffix(strings.TrimSpace(text), ".DRAFT")
	if numbers := strings.Split(text, "."); len(numbers) == 3 {
		if _, err := strconv.ParseUint(numbers[2], 10, 16); err == nil {
			text = numbers[0] + "." + numbers[1]
		}
	}
	return parseVersion(text)
}

// targetPart returns the declared name of the profile, extension or level that a part of a target spells.
func (s *Spec) targetPart(part string) (string, error) {
	fold := func(name string) string { return strings.ToLower(strings.ReplaceAll(name, "-", "_")) }
	declared := slices.Concat(s.profileNames(), s.extensionNames(), s.levelNames())
	spelling := fold(part)
	switch spelling {
	case "cf":
		spelling = "controlflow"
	case "var":
		spelling = "variable"
	}
	for _, name := range declared {
		if spelling == fold(name) || spelling == fold(ShortName(name)) {
			return name, nil
		}
	}
	if successors := s.mxfpSuccessors(); successors != nil && strings.TrimPrefix(spelling, "ext_") == "mxfp" {
		return "", fmt.Errorf("specification %s has split mxfp up; name those of %s that you need",
			s.Release(), strings.Join(successors, ", "))
	}
	typed := ShortName(strings.ToUpper(strings.ReplaceAll(part, "_", "-")))
	hint := phrase.HintOrList(typed, names(declared, ShortName))
	return "", fmt.Errorf("%q is no profile, extension or level%s", part, hint)
}

// mxfpSuccessors returns the short names of the extensions that took the place of EXT-MXFP, which MLIR 22 still has.
func (s *Spec) mxfpSuccessors() []string {
	var successors []string
	for _, name := range s.extensionNames() {
		if strings.HasPrefix(name, microscaling) {
			successors = append(successors, ShortName(name))
		}
	}
	return successors
}

func (s *Spec) levelNames() []string { return names(s.Levels, func(l *Level) string { return l.Name }) }

// CheckTarget returns why a target is not valid for this revision, or nil. A valid one has a version from
// [Spec.Versions], at least one profile, and each extension beside a profile that it supports.
func (s *Spec) CheckTarget(t *Target) error {
	if versions := s.Versions(); !slices.Contains(versions, t.Version) {
		return fmt.Errorf("specification %s does not describe version %d.%d; use %s",
			s.Release(), t.Version.Major, t.Version.Minor, strings.Join(names(versions, Version.String), " or "))
	}
	if len(t.Profiles) == 0 {
		return errors.New("it names no profile; add " + addOneOf(s.profileNames()))
	}
	for _, name := range t.Profiles {
		if s.Profile(name) == nil {
			return fmt.Errorf("%q is no profile", name)
		}
	}
	for _, name := range t.Extensions {
		extension := s.Extension(name)
		if extension == nil {
			return fmt.Errorf("%q is no extension", name)
		}
		if !extension.WorksWith(t.Profiles) {
			return fmt.Errorf("%s works only with %s; add %s or leave out +%s",
				name, strings.Join(extension.Profiles, " or "), addOneOf(extension.Profiles), ShortName(name))
		}
	}
	if t.Level != "" && t.Level != defaultLevel && s.Level(t.Level) == nil {
		return fmt.Errorf("%q is no level", t.Level)
	}
	return nil
}

func addOneOf(profiles []string) string {
	return "+" + strings.Join(names(profiles, ShortName), " or +")
}

// WorksWith reports whether the extension is valid in a target with these profiles.
func (e *Extension) WorksWith(profiles []string) bool {
	return len(e.Profiles) == 0 || slices.ContainsFunc(profiles, func(p string) bool { return slices.Contains(e.Profiles, p) })
}
