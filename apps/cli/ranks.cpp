#include "ranks.hpp"

#include "base/util.hpp"

namespace reeve::cli {

evolve::Playground Ranks::playground(const ParallelFor& threads) const {
  return [threads](int games, const evolve::Play& play) {
    std::vector<evolve::Verdict> verdicts(games);
    for_each_index(threads, games, [&](int number) {
      thread_local Game game;
      verdicts[number] = play(number, game);
    });
    return verdicts;
  };
}

}  // namespace reeve::cli

#ifdef REEVE_MPI
#include <mpi.h>

namespace reeve::cli {
namespace {

class MpiRanks : public Ranks {
 public:
  MpiRanks() {
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &size_);
  }
  MpiRanks(const MpiRanks&) = delete;
  MpiRanks& operator=(const MpiRanks&) = delete;
  ~MpiRanks() override { MPI_Finalize(); }

  [[nodiscard]] bool leads() const override { return rank_ == 0; }

  [[nodiscard]] std::string share(std::string text) const override {
    int length = count(text);
    MPI_Bcast(&length, 1, MPI_INT, 0, MPI_COMM_WORLD);
    text.resize(length);
    MPI_Bcast(text.data(), length, MPI_CHAR, 0, MPI_COMM_WORLD);
    return text;
  }

  [[nodiscard]] bool all(bool holds) const override {
    int everywhere = holds ? 1 : 0;
    MPI_Allreduce(MPI_IN_PLACE, &everywhere, 1, MPI_INT, MPI_MIN, MPI_COMM_WORLD);
    return everywhere != 0;
  }

  /// A verdict is all zeros on every rank but the one that played it.
  [[nodiscard]] evolve::Playground playground(const ParallelFor& threads) const override {
    return [this, here = Ranks::playground(threads)](int games, const evolve::Play& play) {
      // The deal shifts with each round of it, so that no rank always gets the same opponent.
      const auto own = [&](int game) {
        return (game + mix(0, game / size_) % size_) % size_ == static_cast<std::uint64_t>(rank_);
      };
      std::vector<evolve::Verdict> verdicts = here(games, [&](int number, Game& game) {
        return own(number) ? play(number, game) : evolve::Verdict{};
      });
      MPI_Allreduce(MPI_IN_PLACE, verdicts.data(), games * static_cast<int>(sizeof(evolve::Verdict)),
                    MPI_BYTE, MPI_BOR, MPI_COMM_WORLD);
      return verdicts;
    };
  }

 private:
  int rank_ = 0;
  int size_ = 1;
};

}  // namespace

Result<std::unique_ptr<Ranks>> join_ranks() { return std::unique_ptr<Ranks>(std::make_unique<MpiRanks>()); }

}  // namespace reeve::cli
#else
namespace reeve::cli {

Result<std::unique_ptr<Ranks>> join_ranks() {
  return Error{"--mpi needs a reeve that was built with MPI: install libopenmpi-dev, and build it anew"};
}

}  // namespace reeve::cli
#endif
