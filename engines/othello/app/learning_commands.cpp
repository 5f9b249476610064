// The subcommands that make and measure an evaluation: selfplay, train and calibrate.

#include <cmath>
#include <functional>
#include <map>
#include <memory>

#include <fmt/format.h>

#include "engines/cli/batch.h"
#include "engines/cli/learning.h"
#include "engines/cli/progress_bar.h"
#include "engines/othello/app/calibration.h"
#include "engines/othello/app/commands.h"
#include "engines/othello/app/selfplay.h"
#include "engines/othello/training.h"
#include "protocol/transport/console.h"

namespace sanban::othello {
namespace {

learn::SelfPlayTotals play_games(const learn::SelfPlayPlan& plan, const cli::Values& values) {
  SelfPlaySettings settings;
  settings.depth = values.integer("depth", 1, 60).value_or(settings.depth);
  settings.exact_empties = values.integer("exact", 0, 60).value_or(settings.exact_empties);
  settings.weights = weights_from(values);
  return learn::self_play<Sample>(
      plan, [&] { return std::bind_front(&SelfPlayer::play, std::make_shared<SelfPlayer>(settings, values.isa())); });
}

void train_net(const cli::TrainingPlan& plan, const cli::Values& values) {
  const double lambda = values.decimal("lambda", 0, 1).value_or(0.7);
  const auto rate = static_cast<float>(values.decimal("rate", 0, 100).value_or(1));
  const TrainingSettings settings{
      .weights = weights_from(values), .epochs = plan.epochs, .rate = rate, .seed = plan.seed, .threads = plan.threads};
  learn::Dataset<Sample> data = cli::read_training_data<Sample>(plan, "learn from");
  make_td_targets(data.training, lambda);
  make_td_targets(data.held_out, lambda);

  const std::unique_ptr<Trainer> trainer = make_trainer(data.training, settings, values.isa());
  ProgressBar bar("train");
  for (int epoch = 1; epoch <= settings.epochs; ++epoch) {
    const ErrorStats errors = trainer->run_epoch(std::bind_front(&ProgressBar::update, &bar));
    bar.erase();
    if (!std::isfinite(errors.mean())) throw InputError("training diverged in epoch {}: lower --rate", epoch);
    std::string line = fmt::format("epoch {}: RMS error {:.3f} discs", epoch, errors.root_mean_square());
    if (!data.held_out.empty()) {
      const auto engine = make_engine({.weights = trainer->weights(), .hash_megabytes = 2}, values.isa());
      line += fmt::format(", held out {:.3f}", evaluation_errors(*engine, data.held_out).root_mean_square());
    }
    write_report(line + '\n');
  }
  trainer->save(plan.output);
}

// Prints a table of the evaluation's errors on the samples that were solved.
void report_exact_errors(const Engine& engine, std::span<const Sample> samples) {
  std::map<int, std::vector<Sample>> by_empties;
  for (const Sample& sample : samples) {
    if (sample.exact != 0) by_empties[discs_of(sample).empties().count()].push_back(sample);
  }
  write_output("empties  positions  mean error  RMS error\n");
  for (const auto& [empties, solved] : by_empties) {
    const ErrorStats errors = evaluation_errors(engine, solved);
    write_output(fmt::format("{:7}  {:9}  {:10.2f}  {:9.2f}\n", empties, errors.count(), errors.mean_absolute(),
                             errors.root_mean_square()));
  }
}

int calibrate(const cli::Values& values) {
  const int count = values.integer("positions", 0, INT32_MAX).value_or(1000);
  const int depth = values.integer("depth", 3, 20).value_or(10);
  const auto engine = make_engine({.weights = weights_from(values), .hash_megabytes = 8}, values.isa());
  int status = cli::kExitSuccess;
  const std::vector<Sample> samples =
      learn::read_dataset<Sample>(
          {.folders = values.words("DIR..."), .hold_out_every = 0, .on_damage = cli::report_damage(status)})
          .training;
  report_exact_errors(*engine, samples);
  if (count == 0) return status;
  cli::Batch batch("-", "positions");
  const ProbCutModel model = fit_probcut_model(*engine, samples, count, depth, batch.signals(),
                                               std::bind_front(&cli::Batch::show_progress, &batch));
  const auto list = [](const auto& numbers) { return fmt::format("{{{}}}", fmt::join(numbers, ", ")); };
  batch.write(fmt::format("\n.biases = {},\n.first_ply = {},\n.doubling = {},\n.phase_percent = {}\n",
                          list(model.biases), model.first_ply, model.doubling, list(model.phase_percent)));
  return status;
}

}  // namespace

cli::Subcommand calibrate_command() {
  return {"calibrate",
          {"DIR..."},
          "Measure the evaluation and the search on the shards in and below each DIR.\n"
          "It prints the evaluation's errors in discs on the solved positions, and then ProbCut's error model.",
          "sanban-othello calibrate data --positions 200",
          {{"positions", "N", "fit the model on about N positions (default 1000; 0 for no model)"},
           {"depth", "N", "search them up to N moves ahead (default 10)"},
           cli::kWeightsOption},
          calibrate};
}

cli::Subcommand selfplay_command() {
  return cli::selfplay_command("sanban-othello selfplay data --shards 100 --threads 2",
                               {{"depth", "N", "look N moves ahead (default 4)"},
                                {"exact", "EMPTIES", "solve from this many empty squares on (default 12)"}},
                               play_games);
}

cli::Subcommand train_command() {
  return cli::train_command("sanban-othello train data -o new.weights",
                            {{"rate", "X", "the learning rate at the start (default 1)"},
                             {"lambda", "X", "the share of later scores in a position's target (default 0.7)"}},
                            train_net);
}

}  // namespace sanban::othello
