// The live game's proxy, with the input as the bytes of both of its sides.
#include <fstream>
#include <iterator>

#include "io/freeciv/live/session.hpp"
#include "targets.hpp"

namespace reeve::fuzz {
namespace {

namespace live = freeciv::live;

/// It answers with a little of everything, so that what a session adds is written too.
class Busybody : public live::Listener {
 public:
  [[nodiscard]] bool is_taken() const override { return false; }
  void joined(const std::string& /*user*/) override {}
  void handed_over(int unit) override { unit_ = unit; }
  void taken_back(int /*unit*/) override { unit_ = 0; }
  void aborted(std::string_view /*message*/) override { unit_ = 0; }
  [[nodiscard]] bool is_echo(std::string_view message) const override { return message.starts_with('('); }
  live::Response begin_turn() override { return {{{live::Instruction::Kind::mark, unit_}}}; }
  live::Response end_turn(int turn) override {
    return {
        {{live::Instruction::Kind::follow, unit_, 0, 0, {{}, {live::Order::Kind::job}}}}, {}, turn % 2 == 0};
  }
  live::Response follow_up() override { return {{{live::Instruction::Kind::start, unit_, 0, 0, {{}}}}}; }
  live::Response command(std::string_view words) override { return {{}, {std::string(words)}}; }

 private:
  int unit_ = 0;
};

}  // namespace

/// An input is a run of pieces. The byte before each has its side in the highest bit, and its size in the
/// rest.
void packets(const std::filesystem::path& folder) {
  std::ifstream file(folder / first_file, std::ios::binary);
  const std::string input(std::istreambuf_iterator<char>(file), {});
  Busybody listener;
  live::Session session(listener);
  for (std::string_view rest = input; !rest.empty();) {
    const std::string_view piece = rest.substr(1, rest.front() & 0x7f);
    if (!((rest.front() & 0x80) != 0 ? session.from_server(piece) : session.from_client(piece))) return;
    rest.remove_prefix(1 + piece.size());
  }
}

}  // namespace reeve::fuzz
