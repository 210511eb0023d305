package mlir

import (
	"slices"
	"strings"

	"github.com/tosagen/tosagen/gen/internal/text"
	"github.com/tosagen/tosagen/internal/tuples/mlirtable"
	"github.com/tosagen/tosagen/spec"
)

// claimMember takes a name in one of the dialect's enums for the declaration owner, or refuses it.
func claimMember(names *text.Names, enum, member, owner string, pos spec.Pos) {
	if !text.IsCPPName(member) {
		names.Refuse(member, owner, pos)
	}
	names.Claim(enum+"::"+member, owner, pos)
}

// claimTargetParts claims the names of the profiles and extensions that are used.
func claimTargetParts(names *text.Names, s *spec.Spec, used func(member string) bool) {
	const nothing = "MLIR's own name for nothing"
	names.Claim("Profile::none", nothing, s.Pos)
	names.Claim("Extension::none", nothing, s.Pos)
	for _, p := range s.Profiles {
		if member := mlirtable.ProfileName(p.Name); used(member) {
			claimMember(names, "Profile", member, p.Name, p.Pos)
		}
	}
	for _, e := range s.Extensions {
		if member := mlirtable.ExtensionName(e.Name); used(member) {
			claimMember(names, "Extension", member, e.Name, e.Pos)
		}
	}
}

// claimLevels claims the names of all levels.
func claimLevels(names *text.Names, s *spec.Spec, release *Release) {
	for _, level := range s.Levels {
		claimMember(names, "Level", release.levelCase(strings.ToLower(level.Name)).Symbol, level.Name, level.Pos)
	}
}

// checkTableNames refuses a table whose names C++ would not take, or would confuse.
func checkTableNames(s *spec.Spec, table *mlirtable.Table) error {
	used := map[string]bool{}
	for _, op := range slices.Concat(table.Profiles, table.Extensions) {
		for _, group := range op.Groups {
			for _, member := range group.Names {
				used[member] = true
			}
		}
	}
	var names text.Names
	claimTargetParts(&names, s, func(member string) bool { return used[member] })
	return names.Err()
}
