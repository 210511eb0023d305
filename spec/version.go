package spec

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

// Version is a version of the specification, without its patch number. The zero Version means that none is given.
type Version struct {
	Major int // the 1 of 1.0
	Minor int // the 0 of 1.0
}

// String returns "1.0", or "" for the zero Version.
func (v Version) String() string {
	if v.IsZero() {
		return ""
	}
	return strconv.Itoa(v.Major) + "." + strconv.Itoa(v.Minor)
}

// IsZero reports whether no version is given.
func (v Version) IsZero() bool { return v == Version{} }

// Compare returns a negative number if v is older than other, 0 if they are equal, and else a positive number.
func (v Version) Compare(other Version) int {
	return cmp.Or(cmp.Compare(v.Major, other.Major), cmp.Compare(v.Minor, other.Minor))
}

// Includes reports whether a target of version v gets a row that was added in the other version.
// That holds within one major version, and for every row with no version.
func (v Version) Includes(added Version) bool {
	return added.IsZero() || (added.Major == v.Major && added.Minor <= v.Minor)
}

func parseVersion(text string) (Version, error) {
	majorText, minorText, _ := strings.Cut(text, ".")
	major, majorErr := strconv.ParseUint(majorText, 10, 16)
	minor, minorErr := strconv.ParseUint(minorText, 10, 16)
	if majorErr != nil || minorErr != nil {
		return Version{}, fmt.Errorf("version %q is not major.minor, such as 1.0", text)
	}
	return Version{int(major), int(minor)}, nil
}
