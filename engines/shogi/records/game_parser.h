#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string_view>

#include "engines/shogi/records/record_builder.h"

namespace sanban::shogi::inline SANBAN_ISA {

// Reads one game of one format, a line at a time. The lines are not empty, and start with no blank.
class GameParser {
 public:
  enum class Boundary : std::uint8_t { kNone, kBeforeLine, kAfterLine };

  virtual ~GameParser() = default;

  // Where the game ends. It is asked once about every line, also after `read` has refused one.
  virtual Boundary boundary(std::string_view line) = 0;
  // Throws InputError.
  virtual void read(std::string_view line) = 0;
  // Completes the record. False where the lines were only remarks.
  virtual bool finish() = 0;
};

// Each `is_..._line` says whether a line could only be of that format.
bool is_csa_line(std::string_view line);
std::unique_ptr<GameParser> make_csa_parser(RecordBuilder& builder);

// KIF and KI2, which differ only in their moves.
bool is_kif_line(std::string_view line);
std::unique_ptr<GameParser> make_kif_parser(RecordBuilder& builder);

bool is_usi_line(std::string_view line);
std::unique_ptr<GameParser> make_usi_parser(RecordBuilder& builder);

}  // namespace sanban::shogi::inline SANBAN_ISA
