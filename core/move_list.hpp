#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>

namespace plywood {

/// A list on the stack. Spare room is left uninitialised: a search makes millions a second.
template <class Item, std::size_t capacity>
class MoveList {
 public:
  MoveList() {}  // NOLINT(modernize-use-equals-default): `= default` would let `{}` zero the items

  void push_back(const Item& item) {
    assert(size_ < capacity);
    items_[size_++] = item;
  }
  /// Sets the size; items beyond the old size hold whatever was last written there.
  void resize(std::size_t size) {
    assert(size <= capacity);
    size_ = size;
  }
  void clear() { size_ = 0; }

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  bool full() const { return size_ == capacity; }
  bool contains(const Item& item) const { return std::find(begin(), end(), item) != end(); }

  /// Of a list that is not empty, which the compiler may take for granted.
  const Item& front() const {
    assert(!empty());
    if (empty()) __builtin_unreachable();
    return items_[0];
  }
  Item& operator[](std::size_t index) { return items_[index]; }
  const Item& operator[](std::size_t index) const { return items_[index]; }
  Item* begin() { return items_.data(); }
  Item* end() { return items_.data() + size_; }
  const Item* begin() const { return items_.data(); }
  const Item* end() const { return items_.data() + size_; }

 private:
  std::size_t size_ = 0;
  std::array<Item, capacity> items_;
};

}  // namespace plywood
