#include "common/board/bitboard.h"

#include <set>
#include <vector>

#include <gtest/gtest.h>

#include "common/board/hashing.h"
#include "common/random.h"

// Built once per code path (SANBAN_AVX2), and compared on each with sets that are worked out cell by cell.
namespace sanban {
namespace {

using Wide = Grid<9, 9, GridStyle{.first_column = '9', .column_step = -1, .first_row = 'a'}>;
using Narrow = Grid<8, 8>;
using Lanes =
    Grid<6, 14, GridStyle{.first_column = '1', .first_row = 'a', .rows_rise = true, .packing = Packing::kColumnLanes}>;

template <class Geometry>
class BitboardTest : public testing::Test {
 protected:
  using Set = Bitboard<Geometry>;
  using Cell = typename Geometry::Cell;

  std::vector<Set> random_sets() {
    std::vector<Set> sets;
    for (int percent = 0; percent <= 100; ++percent) {
      sets.push_back(Set::where([&](Cell) { return random_.below(100) < percent; }));
    }
    return sets;
  }

  template <Step By>
  void check_shift(Set set) {
    const Set expected = Set::where([&](Cell cell) { return cell.moved(-By) && set.contains(*cell.moved(-By)); });
    EXPECT_TRUE(set.template shifted<By>() == expected) << By.columns << ',' << By.rows << '\n' << set.diagram();
  }

  static void fill(Cell cell, Set within, Set& filled) {
    filled |= Set(cell);
    for (const Step step : {Step{1, 0}, Step{-1, 0}, Step{0, 1}, Step{0, -1}}) {
      const auto next = cell.moved(step);
      if (next && (within - filled).contains(*next)) fill(*next, within, filled);
    }
  }

 private:
  Random random_{1};
};

using Grids = testing::Types<Wide, Narrow, Lanes>;
TYPED_TEST_SUITE(BitboardTest, Grids);

TYPED_TEST(BitboardTest, YieldsItsCellsInOrder) {
  for (const auto set : this->random_sets()) {
    std::set<int> expected;
    for (const auto cell : TypeParam::cells()) {
      if (set.contains(cell)) expected.insert(cell.index());
    }
    std::vector<int> yielded;
    for (const auto cell : set) yielded.push_back(cell.index());
    ASSERT_EQ(yielded, std::vector(expected.begin(), expected.end()));
    std::vector<int> visited;
    set.for_each([&](auto cell) { visited.push_back(cell.index()); });
    ASSERT_EQ(visited, yielded);
    ASSERT_EQ(set.count(), yielded.size());
    ASSERT_EQ(set.more_than_one(), yielded.size() > 1);
    ASSERT_EQ((~set).count(), TypeParam::kCellCount - set.count());
    if (set.empty()) continue;
    ASSERT_EQ(set.first().index(), yielded.front());
    ASSERT_EQ(set.last().index(), yielded.back());
  }
}

TYPED_TEST(BitboardTest, ShiftsNeverWrapAroundAnEdge) {
  for (const auto set : this->random_sets()) {
    this->template check_shift<Step{1, 0}>(set);
    this->template check_shift<Step{-1, 0}>(set);
    this->template check_shift<Step{0, 1}>(set);
    this->template check_shift<Step{0, -1}>(set);
    this->template check_shift<Step{1, 1}>(set);
    this->template check_shift<Step{-1, 1}>(set);
    this->template check_shift<Step{1, -2}>(set);
    this->template check_shift<Step{0, -4}>(set);
  }
}

TYPED_TEST(BitboardTest, FloodFillMatchesRecursion) {
  for (const auto set : this->random_sets()) {
    if (set.empty()) continue;
    Bitboard<TypeParam> expected;
    this->fill(set.last(), set, expected);
    ASSERT_TRUE(Bitboard<TypeParam>(set.last()).flood_fill(set) == expected) << set.diagram();
  }
}

TYPED_TEST(BitboardTest, HashesTellCellsAndOrderApart) {
  const Bitboard<TypeParam> none;
  std::set<std::uint64_t> hashes;
  for (const auto cell : TypeParam::cells()) {
    hashes.insert(hash_of(Bitboard<TypeParam>(cell), none));
    hashes.insert(hash_of(none, Bitboard<TypeParam>(cell)));
  }
  EXPECT_EQ(hashes.size(), 2 * TypeParam::kCellCount);
}

TYPED_TEST(BitboardTest, CellNamesReadBack) {
  for (const auto cell : TypeParam::cells()) EXPECT_EQ(TypeParam::Cell::parse(cell.name()), cell);
  for (const char* name : {"", "a", "0a", "i1", "a9", "1o", "a11"}) EXPECT_FALSE(TypeParam::Cell::parse(name)) << name;
}

TEST(Grid, NamesCellsAsEachGameDoes) {
  EXPECT_EQ(Wide::Cell(0).name(), "9a");
  EXPECT_EQ(Wide::Cell(80).name(), "1i");
  EXPECT_EQ(Narrow::Cell::parse("F5"), Narrow::Cell(37));
  EXPECT_EQ(Lanes::Cell(2, 12).name(), "3m");
}

TEST(Grid, DrawsRisingRowsFromTheTop) {
  using Small = Grid<2, 2, GridStyle{.rows_rise = true}>;
  EXPECT_EQ(Small::diagram([](Small::Cell cell) { return cell.name(); }), "a2 b2\na1 b1");
}

}  // namespace
}  // namespace sanban
