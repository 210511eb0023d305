package text

import (
	"slices"
	"strings"
)

// cppKeywords are those of C++17 and of every later standard, since the user chooses which one compiles a header.
var cppKeywords = strings.Fields(`alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t
	char16_t char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr constinit
	continue contract_assert decltype default delete do double dynamic_cast else enum explicit export extern false float
	for friend goto if inline int long mutable namespace new noexcept not not_eq nullptr operator or or_eq private
	protected public register reinterpret_cast requires return short signed sizeof static static_assert static_cast
	struct switch template this thread_local throw true try typedef typeid typename union unsigned using virtual void
	volatile wchar_t while xor xor_eq`)

// cppTaken are the standard library's namespace and best-known macros, and what GNU compilers define by default.
var cppTaken = strings.Fields(`std NULL EOF E2BIG errno stdin stdout stderr typeof linux unix`)

var identifier = lazyRegexp(`^[A-Za-z_]\w*$`)

// IsCPPName reports whether C++ code may declare the name.
func IsCPPName(name string) bool {
	return identifier().MatchString(name) && !slices.Contains(cppKeywords, name) && !slices.Contains(cppTaken, name)
}

var globalCPPType = lazyRegexp(`^(u?int(_fast|_least)?(8|16|32|64)|u?intptr|u?intmax|size|ptrdiff|max_align)_t$`)

// IsGlobalCPPType reports whether <cstdint> or <cstddef> declares the name outside any namespace.
func IsGlobalCPPType(name string) bool { return globalCPPType().MatchString(name) }
