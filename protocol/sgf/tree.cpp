#include "protocol/sgf/tree.h"

#include <algorithm>
#include <cassert>

namespace sanban::sgf {

std::string escape(std::string_view text) {
  std::string value;
  for (const char c : text) {
    if (c == ']' || c == '\\') value += '\\';
    value += c;
  }
  return value;
}

std::string unescape(std::string_view value) {
  std::string text;
  for (std::size_t i = 0; i < value.size(); ++i) {
    const bool escaped = value[i] == '\\' && i + 1 < value.size();
    if (escaped) ++i;
    // An escaped line break is only there to wrap the file.
    if (!escaped || value[i] != '\n') text += value[i];
  }
  return text;
}

bool Property::is(std::string_view id) const {
  for (const char c : name) {
    if (c >= 'a' && c <= 'z') continue;
    if (!id.starts_with(c)) return false;
    id.remove_prefix(1);
  }
  return id.empty();
}

const Property* Node::find(std::string_view id) const {
  const auto found = std::ranges::find_if(properties, [id](const Property& property) { return property.is(id); });
  return found != properties.end() ? &*found : nullptr;
}

std::optional<std::string> Node::text(std::string_view id) const {
  const Property* property = find(id);
  return property != nullptr ? std::optional(unescape(property->values.front())) : std::nullopt;
}

void Node::set(std::string_view id, std::string_view text) {
  if (const Property* property = find(id)) {
    properties[property - properties.data()].values = {escape(text)};
  } else {
    properties.push_back({std::string(id), {escape(text)}});
  }
}

std::vector<NodeId> Tree::children(NodeId id) const {
  std::vector<NodeId> ids;
  for (auto child = first_child(id); child; child = next_sibling(*child)) ids.push_back(*child);
  return ids;
}

std::vector<NodeId> Tree::main_line() const {
  std::vector<NodeId> ids{kRoot};
  while (const auto child = first_child(ids.back())) ids.push_back(*child);
  return ids;
}

std::vector<NodeId> Tree::preorder() const {
  std::vector<NodeId> ids;
  for (std::vector<NodeId> waiting{kRoot}; !waiting.empty();) {
    ids.push_back(waiting.back());
    waiting.pop_back();
    if (const auto sibling = next_sibling(ids.back())) waiting.push_back(*sibling);
    if (const auto child = first_child(ids.back())) waiting.push_back(*child);
  }
  return ids;
}

NodeId Tree::add_child(NodeId parent) {
  const NodeId id = size();
  slots_.push_back({.parent = parent});
  Slot& family = slots_[parent];
  (family.first_child == kRoot ? family.first_child : slots_[family.last_child].next_sibling) = id;
  family.last_child = id;
  return id;
}

void Tree::promote(NodeId id) {
  Slot& family = slots_[slots_[id].parent];
  if (id == kRoot || family.first_child == id) return;
  unlink(id);
  slots_[id].next_sibling = std::exchange(family.first_child, id);
}

void Tree::remove(NodeId id) {
  unlink(id);
  if (id == size() - 1) slots_.pop_back();
}

void Tree::unlink(NodeId id) {
  assert(id != kRoot);
  Slot& family = slots_[slots_[id].parent];
  NodeId previous = kRoot;
  for (NodeId next = family.first_child; next != id; next = slots_[next].next_sibling) previous = next;
  (previous == kRoot ? family.first_child : slots_[previous].next_sibling) = slots_[id].next_sibling;
  if (family.last_child == id) family.last_child = previous;
}

}  // namespace sanban::sgf
