#include "protocol/sgf/reader.h"

#include <algorithm>
#include <vector>

#include "common/text/words.h"
#include "protocol/sgf/charset.h"

namespace sanban::sgf {
namespace {

constexpr int kEnd = Scanner::kEnd;
constexpr std::size_t kMaxLookahead = 256;
constexpr std::string_view kNotClosed = "the game is cut short: its closing ')' is missing";

bool is_blank(int byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }
bool is_capital(int byte) { return byte >= 'A' && byte <= 'Z'; }
bool is_letter(int byte) { return is_capital(byte) || (byte >= 'a' && byte <= 'z'); }
bool is_in_name(int byte) { return is_letter(byte) || (byte >= '0' && byte <= '9') || byte == '_'; }

}  // namespace

std::optional<Tree> Reader::next() {
  if (std::exchange(in_bad_game_, false)) skip_bad_game();
  for (input_.mark(); !at_tree(); input_.mark()) {
    // Skipping these in silence would lose the rest of a game that a stray ')' has ended.
    if (!among_stray_nodes_ && at_node()) {
      among_stray_nodes_ = true;
      fail("a node lies outside any game: a '(' is missing, or there is a ')' too many");
    }
    if (input_.take() == kEnd) return std::nullopt;
  }
  among_stray_nodes_ = false;
  declared_.reset();
  try {
    Tree tree = read_tree();
    decode_values(tree, declared_);
    return tree;
  } catch (const LineError&) {
    // Going back from this far again and again would take quadratic time.
    if (met_bad_game_ && (input_.peek() == kEnd || input_.bytes_since_mark() >= kMaxRecordBytes)) input_.mark();
    in_bad_game_ = met_bad_game_ = true;
    throw;
  }
}

Tree Reader::read_tree() {
  Tree tree;
  tree[kRoot].line = input_.line();
  while (take() != ';') {
  }
  NodeId node = kRoot;
  // Where each open variation branches off.
  std::vector<NodeId> branches;
  // The last of '(', ')' and ';'.
  int context = ';';
  for (;;) {
    skip_blanks();
    const int byte = input_.peek();
    if (is_letter(byte) && context == ';') {
      tree[node].properties.push_back(read_property());
      const Property& property = tree[node].properties.back();
      if (node == kRoot && property.is("CA")) declared_ = code_page_named(property.values.front());
      continue;
    }
    // In a damaged file, a header is more likely the next game than a variation.
    if (byte == kEnd || (met_bad_game_ && at_game_header())) throw LineError(tree[kRoot].line, std::string(kNotClosed));
    if (byte == ';' && context != ')') {
      node = tree.add_child(node);
      tree[node].line = input_.line();
    } else if (byte == '(') {
      if (branches.size() == kMaxVariationDepth) fail("variations are nested deeper than the limit of 10,000");
      branches.push_back(node);
    } else if (byte == ')' && !branches.empty()) {
      node = branches.back();
      branches.pop_back();
    } else if (byte == ')') {
      take();
      return tree;
    } else {
      fail(fmt::format("unexpected {} {}", quote(std::string(1, static_cast<char>(byte))),
                       context == ';'   ? "between properties"
                       : context == '(' ? "where a variation should start with ';'"
                                        : "after a variation"));
    }
    context = take();
  }
}

Property Reader::read_property() {
  Property property;
  while (is_in_name(input_.peek())) property.name += static_cast<char>(take());
  // A longer name in mixed case is the old spelled-out form, in which the capitals count.
  if (property.name.size() <= 2 || std::ranges::none_of(property.name, is_capital)) {
    property.name = to_upper(property.name);
  }
  for (skip_blanks(); input_.peek() == '['; skip_blanks()) property.values.push_back(read_value());
  if (property.values.empty()) fail(fmt::format("the property {} has no value in brackets", quote(property.name)));
  return property;
}

std::string Reader::read_value() {
  const std::size_t first_line = input_.line();
  take();
  std::string value;
  std::size_t open_brackets = 0;
  std::size_t piece = 0;  // Where the bytes since the last `]` or `\` start. It is always between two characters.
  const auto splits_a_character = [&] {
    const std::string_view bytes = std::string_view(value).substr(piece);
    const std::optional<CodePage> page = double_byte_page(bytes, declared_);
    std::size_t end = 0;
    while (page && end < bytes.size()) end += is_lead_byte(bytes[end], *page) ? 2 : 1;
    return end > bytes.size();
  };
  for (bool escaped = false;;) {
    const int byte = take();
    if (byte == kEnd) throw LineError(first_line, "a value is cut short: its closing ']' is missing");
    if (byte == '[') ++open_brackets;
    if (byte == ']' || byte == '\\') {
      const bool literal = std::exchange(escaped, false) || splits_a_character();
      if (byte == '\\') escaped = !literal;
      if (byte == ']' && !literal) {
        // Some programs save a name such as "player[3k]" without escaping it.
        if (open_brackets == 0 || at_end_of_value()) return value;
        value += '\\';
      }
      if (byte == ']' && open_brackets > 0) --open_brackets;
      piece = value.size() + 1;
    } else {
      escaped = false;
    }
    value += static_cast<char>(byte);
  }
}

// Stops where the parentheses balance, or at the next header if this game never ends.
void Reader::skip_bad_game() {
  input_.return_to_mark();
  input_.take();
  bool in_value = false;
  for (std::size_t depth = 1; depth > 0 && !at_game_header(); input_.mark()) {
    const int byte = input_.take();
    if (byte == kEnd) return;
    if (in_value && byte == '\\') input_.take();
    if (byte == '[' || byte == ']') in_value = byte == '[';
    if (!in_value && byte == '(') ++depth;
    if (!in_value && byte == ')') --depth;
  }
}

int Reader::take() {
  if (input_.bytes_since_mark() >= kMaxRecordBytes) fail("the game is larger than the limit of 16 MiB");
  return input_.take();
}

// Text pasted from a web page is indented with no-break or ideographic spaces.
void Reader::skip_blanks() {
  for (std::size_t count = past_blanks(0); count > 0; count = past_blanks(0)) {
    for (const std::size_t end = input_.bytes_since_mark() + count; input_.bytes_since_mark() < end;) take();
  }
}

std::size_t Reader::past_blanks(std::size_t ahead) {
  while (ahead < kMaxLookahead) {
    const int byte = input_.peek(ahead);
    if (is_blank(byte)) {
      ahead += 1;
    } else if (byte == 0xC2 && input_.peek(ahead + 1) == 0xA0) {
      ahead += 2;
    } else if (byte == 0xE3 && input_.peek(ahead + 1) == 0x80 && input_.peek(ahead + 2) == 0x80) {
      ahead += 3;
    } else {
      break;
    }
  }
  return ahead;
}

std::size_t Reader::past_name(std::size_t ahead) {
  while (ahead < kMaxLookahead && is_in_name(input_.peek(ahead))) ++ahead;
  return ahead;
}

bool Reader::at_tree() { return input_.peek() == '(' && input_.peek(past_blanks(1)) == ';'; }

bool Reader::at_node() {
  if (input_.peek() != ';') return false;
  const std::size_t name = past_blanks(1);
  return is_letter(input_.peek(name)) && past_name(name) <= name + 2 && input_.peek(past_name(name)) == '[';
}

// Whether a tree starts here with a property that belongs in a root.
bool Reader::at_game_header() {
  if (!at_tree()) return false;
  const std::size_t name = past_blanks(past_blanks(1) + 1);
  const std::string start =
      to_upper(std::string{static_cast<char>(input_.peek(name)), static_cast<char>(input_.peek(name + 1))});
  return input_.peek(name + 2) == '[' && (start == "FF" || start == "GM" || start == "CA" || start == "AP");
}

// Whether what follows a `]` can follow a value.
bool Reader::at_end_of_value() {
  const std::size_t next = past_blanks(0);
  const int byte = input_.peek(next);
  if (byte == kEnd || byte == ';' || byte == '(' || byte == ')' || byte == '[') return true;
  const std::size_t after_name = past_blanks(past_name(next));
  return after_name >= kMaxLookahead || (is_letter(byte) && input_.peek(after_name) == '[');
}

void Reader::fail(const std::string& cause) const { throw LineError(input_.line(), cause); }

Tree parse(std::string_view text) {
  std::optional<Tree> tree = Reader([&text] { return std::exchange(text, {}); }).next();
  if (!tree) throw InputError("there is no game: SGF starts with '(;'");
  return *std::move(tree);
}

}  // namespace sanban::sgf
