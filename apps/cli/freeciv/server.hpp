// Freeciv's server, worked through its console. Failure to start it is thrown as a `Fault`.
#pragma once

#include <filesystem>

#include "io/freeciv/section_file.hpp"
#include "process.hpp"

namespace reeve::cli {

struct ServerSettings {
  std::string program;
  std::string game;    ///< A save or a scenario to load, if any.
  std::string script;  ///< A file of commands to run first, if any.
  std::string saves;   ///< The folder for its own saves. Without one they are thrown away.
  std::string data;    ///< Its search path, if not its own.
};

/// What the program says that it is, as in "3.0". Freeciv21 is refused.
[[nodiscard]] std::string server_version(const std::string& program);

class FreecivServer {
 public:
  /// Returns once it has loaded the game, and listens on that port of 127.0.0.1.
  FreecivServer(const ServerSettings& settings, int port);
  FreecivServer(const FreecivServer&) = delete;
  FreecivServer& operator=(const FreecivServer&) = delete;
  ~FreecivServer();

  [[nodiscard]] Process& process() { return process_; }
  /// The game before its start.
  [[nodiscard]] const freeciv::SectionFile& setup() const { return *setup_; }

  /// Has it save the game in a private folder, in place of the last such save.
  [[nodiscard]] Result<std::filesystem::path> save();
  /// The last that succeeded.
  [[nodiscard]] const std::filesystem::path& last_save() const { return last_save_; }
  /// Leaves the private folder when the server ends.
  void spare_saves() { folder_.spared = true; }

 private:
  struct Folder {
    Folder();
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder();
    std::filesystem::path path;
    bool spared = false;
  };

  Folder folder_;
  Process process_;
  std::optional<freeciv::SectionFile> setup_;
  std::filesystem::path last_save_;
  int saves_ = 0;
};

}  // namespace reeve::cli
