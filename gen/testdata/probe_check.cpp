// Answers the questions of package cases with the standalone header, one on each line. It also holds the header to
// itself: named arguments and isLegal() give the same verdict, and a legal operation allocates nothing.
// With RELEASED_API it uses only what the templates of 099924f generate.
#include "tosa.h"

#include <cstdlib>
#include <cstring>
#include <iostream>
#include <list>
#include <sstream>

static std::size_t allocations = 0;

[[gnu::noinline]] void *operator new(std::size_t size) {
  ++allocations;
  return std::malloc(size);
}
[[gnu::noinline]] void operator delete(void *memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void *memory, std::size_t) noexcept { std::free(memory); }

static tosa::Value enumValue(const std::string &name, std::int64_t number) {
#define ENUM(text, Type)                                                                                               \
  if (name == text)                                                                                                    \
    return tosa::Type(number);
#include "enums.inc"
  std::abort();
}

// One line of input. It owns what its values view.
class Question {
public:
  enum Form { Absent, Tensor, Unranked, Ints, Shape, Scalar, Enum, List, Opaque, Graph };

  explicit Question(const std::string &line) : words_(line) {}

  template <typename T> T next() {
    T word{};
    words_ >> word;
    return word;
  }

  const std::vector<tosa::Value> &values() {
    std::vector<tosa::Value> &all = lists_.emplace_back();
    for (int count = next<int>(); count > 0; --count)
      all.push_back(value());
    return all;
  }

private:
  const std::vector<std::int64_t> &numbers() {
    std::vector<std::int64_t> &all = numbers_.emplace_back(next<std::size_t>());
    for (std::int64_t &n : all)
      words_ >> n;
    return all;
  }

  // Passes over a list's form, flag and name, and its three counts of 0.
  const std::vector<tosa::Value> &listMembers() {
    for (int i = 0; i < 6; ++i)
      next<std::string>();
    return values();
  }

  tosa::Value value() {
    const Form form = Form(next<int>());
    const bool isConstant = next<bool>();
    const std::string name = next<std::string>();
    const auto &dimensions = numbers();
    const auto &whole = numbers();
    const auto &reals = numbers();
    tosa::Value v = form == Graph ? graph() : plain(form, name, dimensions, whole, values());
    if (!whole.empty() && form != Shape && form != Enum)
      v = v.withInts(whole);
    if (!reals.empty()) {
      std::vector<double> floats(reals.size());
      std::memcpy(floats.data(), reals.data(), floats.size() * sizeof(double));
      v = v.withFloat(floats[0]);
#ifndef RELEASED_API
      if (floats.size() > 1)
        v = v.withFloats(floats);
#endif
    }
    return isConstant ? v.asConstant() : v;
  }

  tosa::Value graph() {
    next<int>(); // there are two lists
    const auto &inputs = listMembers();
    return tosa::graph(inputs, listMembers());
  }

  static tosa::DataType type(const std::string &name) { return tosa::parseDataType(name).value(); }

  static tosa::Value plain(Form form, const std::string &name, const std::vector<std::int64_t> &dimensions,
                           const std::vector<std::int64_t> &whole, const std::vector<tosa::Value> &members) {
    switch (form) {
    case Tensor:
      return tosa::tensor(type(name), dimensions);
    case Unranked:
      return tosa::unrankedTensor(type(name));
    case Ints:
      return tosa::ints(whole);
    case Shape:
      return tosa::shape(whole);
    case Scalar:
      return tosa::scalar(type(name));
    case Enum:
      return enumValue(name, whole[0]);
    case List:
      return tosa::list(members);
    case Opaque:
      return tosa::opaque();
    default:
      return {};
    }
  }

  std::istringstream words_;
  std::list<std::vector<std::int64_t>> numbers_;
  std::list<std::vector<tosa::Value>> lists_;
};

template <typename Set> std::string names(Set set) {
  std::string all;
  for (int bit = 0; bit < 64; ++bit)
    if (tosa::contains(set, Set(1ULL << bit)))
      all.append(all.empty() ? "" : "|").append(tosa::name(Set(1ULL << bit)));
  return all;
}

static std::string describe(const std::vector<tosa::Violation> &violations) {
  std::ostringstream text;
  for (const tosa::Violation &violation : violations) {
    text << (&violation == violations.data() ? "" : " | ") << tosa::toString(violation);
    for (const tosa::Requirement &r : violation.needs)
      text << " (" << tosa::name(r.version) << ';' << names(r.profiles) << ';' << names(r.extensions) << ')';
  }
  return violations.empty() ? "ok" : text.str();
}

static std::string checkOperation(const tosa::Target &target, const tosa::Operation &operation) {
  std::vector<tosa::NamedValue> backwards;
  for (std::size_t i = operation.values.size(); i-- > 0;)
    backwards.emplace_back(tosa::arguments(operation.op)[i].name, operation.values[i]);

  const std::size_t atFirst = allocations;
  const bool isLegal = tosa::isLegal(target, operation);
  const std::size_t afterVerdict = allocations;
  const std::vector<tosa::Violation> violations = tosa::check(target, operation);
  if (atFirst != (isLegal ? allocations : afterVerdict))
    return "the heap was used";
  if (isLegal != violations.empty())
    return "isLegal differs";
  const std::string answer = describe(violations);
  return answer == describe(tosa::check(target, {operation.op, backwards})) ? answer : "named values differ";
}

static std::string smallestTargets(const tosa::Operation &operation) {
  std::string all;
  for (const tosa::Target &target : tosa::smallestTargets({&operation, 1}).targets)
    all.append(all.empty() ? "" : " ").append(tosa::toString(target));
  return all.empty() ? "none" : all;
}

#ifndef RELEASED_API
static std::string conditionNames(const tosa::Target &target, const tosa::Operation &operation) {
  std::string all;
  for (const tosa::Violation &violation : tosa::check(target, operation))
    all.append(all.empty() ? "" : "|").append(violation.condition.empty() ? "-" : violation.condition);
  return all.empty() ? "ok" : all;
}

static void writeOutput(std::ostream &line, const tosa::Output &output) {
  using Form = Question::Form;
  Form form = output.isRanked ? Form::List : Form::Absent;
  if (output.kind == tosa::Kind::Tensor)
    form = output.isRanked ? Form::Tensor : Form::Unranked;
  else if (output.kind == tosa::Kind::Shape)
    form = !output.isRanked ? Form::Opaque : output.isConstant ? Form::Ints : Form::Shape;
  line << ' ' << form << ' ' << output.isConstant << ' ' << tosa::name(output.type);
  for (const std::vector<std::int64_t> &numbers : {output.dimensions, output.numbers, {}}) {
    line << ' ' << numbers.size();
    for (std::int64_t n : numbers)
      line << ' ' << n;
  }
  line << ' ' << output.members.size();
  for (const tosa::Output &member : output.members)
    writeOutput(line, member);
}

static std::string inferOutputs(const tosa::Target &target, const tosa::Operation &operation) {
  const tosa::Inferred inferred = tosa::infer(target, operation);
  if (!inferred.violations.empty())
    return describe(inferred.violations);
  std::ostringstream line;
  line << "ok " << inferred.size();
  for (const tosa::Output &output : inferred)
    writeOutput(line, output);
  return line.str();
}
#endif

static std::string answer(const std::string &verb, const tosa::Target &target, const tosa::Operation &operation) {
#ifndef RELEASED_API
  if (verb == "names")
    return conditionNames(target, operation);
  if (verb == "infer")
    return inferOutputs(target, operation);
#endif
  return verb == "check" ? checkOperation(target, operation) : smallestTargets(operation);
}

int main() {
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  for (std::string line; std::getline(std::cin, line);) {
    Question question(line);
    const std::string verb = question.next<std::string>();
    const tosa::Target target = tosa::parseTarget(question.next<std::string>()).value();
    const tosa::Op op = tosa::parseOp(question.next<std::string>()).value();
    std::cout << answer(verb, target, {op, question.values()}) << '\n';
  }
}
