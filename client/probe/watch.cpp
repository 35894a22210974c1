#include "client/core/client_console.hpp"
#include "client/core/player_keys.hpp"
#include "client/probe/probe.hpp"
#include "client/probe/probe_client.hpp"
#include "client/probe/tick_report.hpp"
#include "client/probe/typed_controls.hpp"
#include "common/base/process.hpp"
#include "common/base/time.hpp"
#include "common/console/shell.hpp"
#include "common/console/terminal.hpp"

namespace fogline {
namespace {

std::string tick_json(Session& session, Terminal& terminal) {
  const Replica& replica = session.replica();
  const std::vector<Notice> notices = session.take_notices();
  for (const Notice& notice : notices) terminal.print_error(notice_text(notice));
  TickReport report{replica.tick(),
                    replica.own(),
                    replica.configstrings(),
                    session.scoreboard(),
                    session.pilot_status(),
                    session.objectives(),
                    notices};
  for (ViewId id = 0; id < replica.entities().size(); ++id) {
    if (replica.entities()[id].present)
      report.entities.push_back(
          {id, &replica.look(id), replica.position_m(id, replica.tick()), replica.entities()[id].motion});
  }
  return report.json();
}

}  // namespace

Result<> watch(const ProbeOptions& options) {
  Terminal terminal;
  const Secret identity = load_identity(std::bind_front(&Terminal::print_error, &terminal));
  auto link = Uplink::open(options.server.endpoint, {identity, options.server.key});
  if (!link) return failure(link);
  ProbeClient client(std::move(*link), options.identity);
  terminal.start_reading();
  bool quit = false;
  TypedControls controls;
  const auto console = make_client_console([&] { return &client.session; }, [&] { quit = true; });
  controls.add_commands(*console);
  Shell shell(*console, {}, [&](const Answer& answer) {
    if (const std::string text = answer_text(answer); !text.empty()) terminal.print_error(text);
  });

  std::optional<double> joined_s;
  while (!quit && !stop_signalled() && !terminal.output_closed()) {
    client.link.wait(0.01);
    const double now_s = steady_seconds();
    client.receive(now_s, [&] { terminal.print(tick_json(client.session, terminal)); });
    if (const auto& reason = client.session.ended()) return fail("{}", *reason);
    if (client.session.joined()) {
      joined_s = joined_s.value_or(now_s);
      shell.run_lines(std::bind_front(&Terminal::take_line, &terminal),
                      [&, left = 100]() mutable { return !quit && --left > 0; });
      quit |= options.seconds > 0 && now_s - *joined_s >= options.seconds;
    }
    client.send(now_s, [&] { return controls.next(); });
  }
  return {};
}

}  // namespace fogline
