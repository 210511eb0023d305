// Answers the same look-ups as internal/dev/testenv/probe, with the standalone header.
#include "tosa.h"

#include <cctype>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

template <typename Set> std::string names(Set set, const std::string &separator, bool asInTarget = false) {
  std::string all;
  for (int bit = 0; bit < 64; ++bit) {
    if (!tosa::contains(set, Set(1ULL << bit)))
      continue;
    std::string name(tosa::name(Set(1ULL << bit)));
    bool isExtension = name.rfind("EXT-", 0) == 0;
    if (asInTarget && (isExtension || name.rfind("PRO-", 0) == 0)) {
      name.erase(0, 4);
      for (char &c : name)
        c = c == '-' ? '_' : isExtension ? char(std::tolower(c)) : c;
    }
    all += (all.empty() && !asInTarget ? "" : separator) + name;
  }
  return all;
}

void describe(const tosa::Target &target) {
  std::size_t ops = 0, signatures = 0;
  for (std::size_t op = 0; op < tosa::opCount; ++op) {
    std::size_t count = tosa::offeredCount(target, tosa::Op(op));
    ops += count > 0;
    signatures += count;
  }
  std::string level = target.level == tosa::Level::None ? "" : "+" + std::string(tosa::name(target.level));
  for (char &c : level)
    c = char(std::tolower(c));
  std::cout << "TOSA-" << tosa::name(target.version) << names(target.profiles, "+", true)
            << names(target.extensions, "+", true) << level << ' ' << ops << ' ' << signatures;
}

int main() {
  for (std::string line, word; std::getline(std::cin, line); std::cout << '\n') {
    std::istringstream words(line);
    words >> word;
    if (word == "target") { // the rest of the line is one target, spaces and all
      word = line.substr(sizeof "target");
      words.setstate(std::ios::failbit);
    }
    std::optional<tosa::Target> target = tosa::parseTarget(word);
    if (!target) {
      std::cout << "invalid";
    } else if (!(words >> word)) {
      describe(*target);
    } else {
      tosa::Op op = tosa::parseOp(word).value();
      std::vector<tosa::DataType> list;
      while (words >> word)
        list.push_back(tosa::parseDataType(word).value());
      tosa::Span<tosa::DataType> types(list.data(), list.size());
      std::cout << tosa::allows(*target, op, types);
      for (const tosa::Requirement &r : tosa::requirements(op, types))
        std::cout << " (" << tosa::name(r.version) << ';' << names(r.profiles, "|") << ';' << names(r.extensions, "|") << ')';
    }
  }
}
