#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "common/input_error.h"

// The Smart Game Format, FF[4], for any game.
namespace sanban::sgf {

// A fault at a known line of a record's file.
class LineError : public InputError {
 public:
  LineError(std::size_t line, const std::string& cause) : InputError(cause), line_(line) {}
  std::size_t line() const { return line_; }

 private:
  std::size_t line_;
};

// Between text and the form it has inside brackets.
std::string escape(std::string_view text);
std::string unescape(std::string_view value);

struct Property {
  std::string name;
  // UTF-8, and still escaped: only a property's type tells whether `\:` differs from `:`, and it may be unknown.
  std::vector<std::string> values;

  // Old files spell names out, as in AddBlack for AB.
  bool is(std::string_view id) const;
  bool operator==(const Property&) const = default;
};

struct Node {
  std::vector<Property> properties;
  std::size_t line = 0;  // Where it was read, if it was.

  const Property* find(std::string_view id) const;
  bool has(std::string_view id) const { return find(id) != nullptr; }
  // The first value, unescaped.
  std::optional<std::string> text(std::string_view id) const;
  // Escapes `text`. A property that is already there keeps its place.
  void set(std::string_view id, std::string_view text);
};

// An index into a tree. A node's is higher than its parent's.
using NodeId = std::uint32_t;
inline constexpr NodeId kRoot = 0;

// One game with its variations. The nodes lie in one array, so that no depth of nesting needs recursion.
class Tree {
 public:
  Tree() : slots_(1) {}

  // One more than the highest id.
  NodeId size() const { return static_cast<NodeId>(slots_.size()); }
  Node& operator[](NodeId id) { return slots_[id].node; }
  const Node& operator[](NodeId id) const { return slots_[id].node; }

  std::optional<NodeId> parent(NodeId id) const {
    return id == kRoot ? std::nullopt : std::optional(slots_[id].parent);
  }
  std::optional<NodeId> first_child(NodeId id) const { return link(slots_[id].first_child); }
  std::optional<NodeId> next_sibling(NodeId id) const { return link(slots_[id].next_sibling); }
  std::vector<NodeId> children(NodeId id) const;
  // From the root through every first child.
  std::vector<NodeId> main_line() const;
  // Every node, in the order of the file.
  std::vector<NodeId> preorder() const;

  // Adds an empty node as the last child.
  NodeId add_child(NodeId parent);
  // Makes a node the first of its siblings.
  void promote(NodeId id);
  // Cuts off a node and all below it. Other ids stay valid.
  void remove(NodeId id);

 private:
  // The root is nobody's child or sibling, so its id marks a missing link.
  struct Slot {
    Node node;
    NodeId parent = kRoot;
    NodeId first_child = kRoot;
    NodeId last_child = kRoot;
    NodeId next_sibling = kRoot;
  };

  static std::optional<NodeId> link(NodeId id) { return id == kRoot ? std::nullopt : std::optional(id); }
  void unlink(NodeId id);

  std::vector<Slot> slots_;
};

}  // namespace sanban::sgf
