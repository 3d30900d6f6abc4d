// Which machine is fastest, in words.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <span>

#include "core/text/words.hpp"
#include "library/benchmark/comparison.hpp"

namespace plywood::bench {
namespace {

int decimals_for(const Ratio& ratio) {
  const int leading_zeros = std::max(0, -static_cast<int>(std::floor(std::log10(ratio.value))) - 1);
  if (!ratio.noise) return leading_zeros + int{ratio.value < 10};
  return leading_zeros + (ratio.value * *ratio.noise < 0.1 ? 2 : 1);
}

/// The runner-up, unless the noise hides the lead over some slower machine and not over that one.
const Entry& rival_in(const std::vector<Entry>& ranking) {
  const auto others = std::span(ranking).subspan(1);
  const auto close = std::ranges::find_if(others, [&](const Entry& other) {
    return !Ratio(*ranking[0].run, *other.run).is_beyond_noise();
  });
  return close != others.end() ? *close : others[0];
}

Verdict verdict_among(const std::vector<Entry>& ranking) {
  const Entry& rival = rival_in(ranking);
  const Ratio lead(*ranking[0].run, *rival.run);
  const auto sentence = [&](std::string_view form) {
    return fmt::format(fmt::runtime(form), fmt::arg("first", ranking[0].machine->name),
                       fmt::arg("rival", rival.machine->name), fmt::arg("lead", ratio_text(lead)),
                       fmt::arg("range", range_text(lead)),
                       fmt::arg("next", ranking.size() > 2 ? "the next, " : ""));
  };
  const std::string_view form =
      lead.is_beyond_noise()
          ? "{first} is the fastest: it is {lead} times as fast as {next}{rival}, and that is "
            "beyond the noise, which allows {range}."
      : lead.noise
          ? "No machine is clearly the fastest: {first} ran {lead} times as fast as {rival}, but "
            "that is within the noise, which allows {range}."
          : "{first} ran the fastest, {lead} times as fast as {rival}, but one sample cannot tell "
            "whether that is beyond the noise.";
  return {sentence(form), ranking[0].machine, lead.is_beyond_noise()};
}

std::string basis_of(const Group& group) {
  if (const auto version = group.score_version()) {
    return fmt::format("This goes by Plywood score {}.", *version);
  }
  const Entry& base = group.base();
  return fmt::format("This goes by {}{} under {}, on {}.",
                     group.is_headline() ? "the headline, which is " : "", base.run->workload,
                     base.run->search,
                     group.is_widest ? "each machine's most threads" : "one thread");
}

void note_other_work(const Comparison& comparison, std::vector<std::string>& caveats) {
  for (const NamedResults& machine : comparison.machines) {
    std::vector<std::string> workloads;
    std::set<std::string> seen;
    for (const Group& group : comparison.groups) {
      const auto entry = std::ranges::find(group.entries, &machine, &Entry::machine);
      if (entry == group.entries.end() || !entry->is_other_work) continue;
      if (!seen.insert(entry->run->workload).second) continue;
      workloads.push_back(fmt::format("{} ({})", entry->run->workload,
                                      other_work(*entry, group.base()).value_or("another search")));
    }
    if (workloads.empty()) continue;
    caveats.push_back(fmt::format(
        "{} did other work in {}, so it has no ratio there. Run one release on every machine.",
        machine.name, fmt::join(workloads, ", ")));
  }
}

void note_who_is_held_back(const Comparison& comparison, const Group& deciding,
                           std::vector<std::string>& caveats) {
  for (const NamedResults& machine : comparison.machines) {
    const auto entry = std::ranges::find(deciding.entries, &machine, &Entry::machine);
    const int cpus = machine.results.machine.allowed_cpus;
    if (entry == deciding.entries.end()) {
      caveats.push_back(fmt::format("{} is left out, since it did not run {} under {}.",
                                    machine.name, deciding.base().run->workload,
                                    deciding.base().run->search));
    } else if (entry->run->threads < cpus) {
      caveats.push_back(fmt::format("{} ran on only {} of its {}.", machine.name,
                                    entry->run->threads, counted(cpus, "CPU")));
    }
  }
}

/// A score's version vouches for it, whatever else in the program has changed.
void note_other_programs(const Group& deciding, std::vector<std::string>& caveats) {
  const auto& [base_name, base] = *deciding.base().machine;
  for (const Entry& entry : deciding.entries) {
    const auto& [name, results] = *entry.machine;
    const bool is_same = results.version == base.version && results.signature == base.signature;
    if (is_same || (results.is_standard_score() && base.is_standard_score())) continue;
    caveats.push_back(fmt::format(
        "{} and {} ran different programs (Plywood {} with the signature {}, and {} with {}), so a "
        "ratio between them is not of the machines alone.",
        base_name, name, base.version, base.signature, results.version, results.signature));
  }
}

}  // namespace

Verdict verdict_on(const Comparison& comparison) {
  const Group* deciding = comparison.deciding();
  if (deciding == nullptr)
    return {"These results cannot be compared: no two have a run in common."};
  const std::vector<Entry> ranking = deciding->ranking();
  Verdict verdict{fmt::format("These results cannot be compared: they did different work in {}.",
                              ranking[0].run->workload)};
  if (ranking.size() > 1) {
    verdict = verdict_among(ranking);
    verdict.basis = basis_of(*deciding);
  }
  note_other_work(comparison, verdict.caveats);
  note_who_is_held_back(comparison, *deciding, verdict.caveats);
  note_other_programs(*deciding, verdict.caveats);
  return verdict;
}

std::string ratio_text(const Ratio& ratio) {
  return fmt::format("{}{:.{}f}", ratio.noise ? "" : "about ", ratio.value, decimals_for(ratio));
}

// Rounded outwards, but never across 1, since that would say the opposite of the verdict.
std::string range_text(const Ratio& ratio) {
  if (!ratio.noise) return "one sample";
  for (int decimals = decimals_for(ratio);; ++decimals) {
    const double steps = std::pow(10, decimals);
    const double least = std::floor(ratio.least() * steps) / steps;
    const double most = std::ceil(ratio.most() * steps) / steps;
    const bool misleads = ratio.is_beyond_noise() && least <= 1 && most >= 1;
    if (!misleads || decimals >= 6)
      return fmt::format("{:.{}f} to {:.{}f}", least, decimals, most, decimals);
  }
}

}  // namespace plywood::bench
