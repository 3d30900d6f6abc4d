// Every number that a match must settle, in the selective search and in the use of a clock.
// `chess-tuner margins` plays with each between its bounds, and rewrites this file. Scores are in
// hundredths of a pawn, or of whatever a game's least gain of material is; fractions of a ply are
// out of `ply_fraction`.
#pragma once

namespace plywood {

inline constexpr int ply_fraction = 1024;

struct Margin {
  int value;
  int least;
  int most;

  constexpr operator int() const { return value; }  // NOLINT(google-explicit-constructor)
};

struct Margins {
  Margin aspiration{9, 4, 24};

  // Pruning a node.
  Margin reverse_futility{27, 10, 70};
  Margin reverse_futility_improving{20, 0, 80};
  Margin reverse_futility_correction{12, 0, 24};
  Margin caution{5, 3, 10};
  Margin razoring{197, 90, 300};
  Margin null_move_lead{32, 0, 80};
  Margin null_move_reduction{4389, 2500, 5500};
  Margin null_move_reduction_per_ply{318, 150, 450};
  Margin null_move_lead_per_ply{97, 50, 250};
  Margin probcut{123, 40, 200};
  Margin probcut_improving{33, 0, 60};
  Margin table_probcut{205, 60, 330};
  Margin hindsight{40, 0, 120};

  // Pruning a move.
  Margin late_moves{57, 24, 96};
  Margin late_moves_per_square_ply{15, 8, 28};
  Margin late_moves_lead{8, 0, 16};
  Margin futility{58, 10, 150};
  Margin futility_per_ply{31, 15, 100};
  Margin futility_history{8, 0, 12};
  Margin noisy_futility{166, 50, 300};
  Margin noisy_futility_per_ply{109, 50, 250};
  Margin history_pruning{4024, 1500, 6500};
  Margin quiet_exchange{23, 6, 40};
  Margin noisy_exchange{108, 40, 150};
  Margin check_exchange{300, 200, 500};

  // Extensions.
  Margin singular{12, 2, 20};
  Margin double_extension{13, 0, 40};
  Margin triple_extension{41, 10, 110};
  Margin shallow_singular{14, 0, 60};

  // Reductions.
  Margin reduction{994, 200, 1500};
  Margin reduction_growth{173, 130, 300};
  Margin noisy_relief{1076, 0, 2000};
  Margin expected_cutoff_reduction{1219, 400, 2600};
  Margin unguided_reduction{1000, 0, 2000};
  Margin shortfall_reduction{10, 0, 20};
  Margin crowding_reduction{40, 0, 80};
  Margin worsening_reduction{910, 0, 1400};
  Margin noisy_table_move_reduction{662, 0, 1700};
  Margin many_cutoffs_reduction{975, 0, 1500};
  Margin raised_alpha_reduction{643, 0, 1500};
  Margin known_failure_reduction{812, 0, 1500};
  Margin check_relief{2184, 1400, 3000};
  Margin killer_relief{612, 0, 1500};
  Margin root_relief{1024, 0, 2000};
  Margin principal_relief{551, 0, 1500};
  Margin once_principal_relief{452, 0, 1700};
  Margin history_relief{80, 20, 280};
  Margin noisy_history_relief{169, 30, 320};
  Margin correction_relief{11, 0, 32};
  Margin deeper{31, 5, 70};
  Margin shallower{4, 0, 20};

  // Quiescence.
  Margin quiescence_futility{70, 30, 220};
  Margin quiescence_exchange{31, 0, 110};

  // Learning.
  Margin bonus_per_ply{168, 60, 300};
  Margin largest_bonus{1463, 600, 2400};
  Margin penalty_per_ply{213, 60, 340};
  Margin largest_penalty{921, 500, 2400};
  Margin noisy_penalty{24, 8, 40};
  Margin penalty_fading{16, 0, 48};
  Margin surprise{20, 0, 120};
  Margin second_look_bonus{670, 0, 1300};
  Margin table_bonus{100, 0, 200};
  Margin evaluation_bonus{5, 0, 24};
  Margin urgency{1932, 600, 3200};
  Margin urgency_relief{155, 0, 500};
  Margin correction_rate{22, 8, 48};
  Margin structure_correction{27, 10, 70};
  Margin sequence_correction{28, 0, 80};

  // Time, in hundredths of a move's usual share, apart from the first two and the last.
  Margin moves_left{22, 12, 32};
  Margin thrift{210, 130, 300};
  Margin longest_move{414, 250, 700};
  Margin changed_move_time{130, 90, 190};
  Margin stability_saving{9, 2, 14};
  Margin unfocused_time{174, 145, 220};
  Margin focus_saving{145, 90, 165};
  Margin falling_score{67, 25, 120};
};

}  // namespace plywood
