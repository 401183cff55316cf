// The data files of a game, each read in the way that its content and the rules call for.
#pragma once

#include <deque>
#include <memory>

#include "base/limits.h"
#include "tables/folder.h"
#include "tables/grid.h"

namespace spar::tables {

struct Workbook;

class Shelf {
 public:
  Shelf(Folder& folder, Sources& sources, Diagnostics& diagnostics)
      : folder_(folder), sources_(sources), diagnostics_(diagnostics) {}

  // A JSON file's value, or the rows of a delimited file or a sheet. Null after an error.
  const Cell* data(const std::string& name, Span mention, const Format& format);
  // Those that are not hidden. Empty if the file is no workbook.
  std::optional<Names> sheets(const std::string& name);
  // Empty after an error, which it does not report for a trial.
  std::optional<Cell> json_in(const Cell& cell, bool is_trial = false);
  // The items of a list in a cell count as cells. False once there are too many.
  bool count_cells(int64_t count, Span span);
  // Keeps a cell that was made of others.
  Cell& keep(Cell cell) { return kept_.emplace_back(std::move(cell)); }

 private:
  // Each is read once, however many tables it holds, and a failure is reported once.
  struct Item {
    bool is_open = false;
    std::optional<int> text;
    std::string encoding;  // As first declared.
    std::shared_ptr<Workbook> workbook;
    std::map<std::string, std::optional<Grid>> sheets;
    std::map<Notation, std::optional<Cell>> json;
  };

  Item& open(const Folder::File& file, Span mention, const Format& format);
  const Cell* from_workbook(const std::string& path, Item& item, Span mention, const Format& format);
  const Cell* from_grid(const Grid& grid, Span mention, const Format& format);
  // False once there are too many.
  bool count_bytes(size_t count, Span mention);

  Folder& folder_;
  Sources& sources_;
  Diagnostics& diagnostics_;
  std::map<std::string, Item> items_;
  std::deque<Cell> kept_;
  int64_t cells_left_ = limits::kCells;
  int64_t bytes_left_ = limits::kTableBytes;
};

}  // namespace spar::tables
