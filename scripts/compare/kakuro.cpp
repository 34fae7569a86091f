// Solves a file of Euler lines with Gecode on one thread, and searches each for a second solution.
// Prints STATUS,DIGITS, with the white cells' digits if the solution is unique.
//
// Each kind of puzzle gets the model that is fastest on it: value propagation for cryptic ones, and
// a table of fillings for each run of a classic one.
#include <bitset>
#include <fstream>
#include <gecode/int.hh>
#include <gecode/minimodel.hh>
#include <gecode/search.hh>
#include <iostream>
#include <map>
#include <memory>

using namespace Gecode;
using std::string;

void add_fillings(TupleSet& table, IntArgs& digits, int place, int used, int left) {
  if (place == digits.size()) {
    if (left == 0) table.add(digits);
    return;
  }
  int most_after = 9 * (digits.size() - place - 1);
  for (int digit = std::max(1, left - most_after); digit <= std::min(9, left); digit++) {
    if (used >> digit & 1) continue;
    digits[place] = digit;
    add_fillings(table, digits, place + 1, used | 1 << digit, left - digit);
  }
}

const TupleSet& fillings(int length, int sum) {
  static std::map<std::pair<int, int>, TupleSet> tables;
  auto [found, is_new] = tables.try_emplace({length, sum}, length);
  if (is_new) {
    IntArgs digits(length);
    add_fillings(found->second, digits, 0, 0, sum);
    found->second.finalize();
  }
  return found->second;
}

// The digits of the first set with this length and sum, for sums that have only one.
std::bitset<9> only_set(int length, int sum) {
  for (int bits = 0; bits < 512; bits++) {
    std::bitset<9> set(bits);
    int total = 0;
    for (int at = 0; at < 9; at++) total += set[at] * (at + 1);
    if (int(set.count()) == length && total == sum) return set;
  }
  return {};
}

std::vector<string> fields_of(const string& line) {
  std::vector<string> fields(1);
  bool is_in_clue = false;
  for (char c : line) {
    is_in_clue = c == '(' || (is_in_clue && c != ')');
    if (c == ',' && !is_in_clue) {
      fields.emplace_back();
    } else {
      fields.back() += c;
    }
  }
  return fields;
}

string clue_in(const string& cell, char way) {
  size_t at = cell.find(way);
  return at == string::npos ? "" : cell.substr(at + 1, cell.find_first_of(",)", at) - at - 1);
}

class Kakuro : public Space {
  IntVarArray letters, whites;

  IntVar letter(char name) { return letters[name - 'A']; }

  void post_classic(const IntVarArgs& run, int sum) {
    int length = run.size(), least = length * (length + 1) / 2, most = length * (19 - length) / 2;
    if (length < 8 && least + 1 < sum && sum < most - 1) {
      extensional(*this, run, fillings(length, sum));
      return;
    }
    std::bitset<9> set = only_set(length, sum);
    for (int at = 0; at < 9; at++) {
      if (!set[at]) rel(*this, run, IRT_NQ, at + 1);
    }
    distinct(*this, run, IPL_DOM);
  }

  void post_run(const IntVarArgs& run, const string& clue) {
    bool is_classic = letters.size() == 0, is_number = !clue.empty() && isdigit(clue[0]);
    if (is_classic && is_number) return post_classic(run, stoi(clue));
    distinct(*this, run, is_classic ? IPL_DOM : IPL_VAL);
    if (clue.empty()) return;
    if (is_number) return linear(*this, run, IRT_EQ, stoi(clue));
    int length = run.size();
    IntVar sum(*this, length * (length + 1) / 2, length * (19 - length) / 2);
    linear(*this, run, IRT_EQ, sum);
    rel(*this, letter(clue[0]), IRT_NQ, 0);
    if (clue.size() == 1) {
      rel(*this, sum, IRT_EQ, letter(clue[0]), IPL_DOM);
    } else {
      IntVarArgs terms({letter(clue[0]), letter(clue[1]), sum});
      linear(*this, IntArgs({10, 1, -1}), terms, IRT_EQ, 0, IPL_DOM);
    }
  }

  IntVar white(char mark) {
    if (mark == 'O') return IntVar(*this, 1, 9);
    if (isdigit(mark)) return IntVar(*this, mark - '0', mark - '0');
    rel(*this, letter(mark), IRT_NQ, 0);
    return letter(mark);
  }

 public:
  explicit Kakuro(const string& line) {
    std::vector<string> cells = fields_of(line);
    int rows = stoi(cells[0]);
    cells.erase(cells.begin());
    int columns = cells.size() / rows;
    bool is_cryptic = line.find_first_of("ABCDEFGHIJ") != string::npos;
    letters = IntVarArray(*this, is_cryptic ? 10 : 0, 0, 9);
    if (is_cryptic) distinct(*this, letters, IPL_VAL);

    IntVarArgs all;
    std::vector<int> places;
    for (const string& cell : cells) {
      bool is_white = cell[0] != 'X' && cell[0] != '(';
      places.push_back(is_white ? all.size() : -1);
      if (is_white) all << white(cell[0]);
    }
    whites = IntVarArray(*this, all);

    auto is_inside = [&](int row, int column) { return row >= 0 && column >= 0 && row < rows && column < columns; };
    auto place = [&](int row, int column) { return is_inside(row, column) ? places[row * columns + column] : -1; };
    for (int at = 0; at < rows * columns; at++) {
      for (int down : {0, 1}) {
        int across = 1 - down, row = at / columns, column = at % columns;
        if (places[at] < 0 || place(row - down, column - across) >= 0) continue;
        bool has_clue = is_inside(row - down, column - across);
        string clue = has_clue ? clue_in(cells[at - down * columns - across], down ? 'v' : 'h') : "";
        IntVarArgs run;
        for (; place(row, column) >= 0; row += down, column += across) run << all[place(row, column)];
        post_run(run, clue);
      }
    }
    branch(*this, IntVarArgs(letters) + all, INT_VAR_AFC_SIZE_MAX(0.99), INT_VAL_SPLIT_MIN());
  }

  Kakuro(Kakuro& other) : Space(other) {
    letters.update(*this, other.letters);
    whites.update(*this, other.whites);
  }

  Space* copy() override { return new Kakuro(*this); }

  string digits() const {
    string text;
    for (const IntVar& cell : whites) text += '0' + cell.val();
    return text;
  }
};

int main(int, char** arguments) {
  std::ifstream file(arguments[1]);
  for (string line; getline(file, line);) {
    DFS<Kakuro> search(std::make_unique<Kakuro>(line).get());
    std::unique_ptr<Kakuro> first(search.next()), second(first ? search.next() : nullptr);
    std::cout << (!first ? "none," : second ? "multiple," : "unique," + first->digits()) << '\n';
  }
}
