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
  Margin aspiration{10, 4, 24};

  // Pruning a node.
  Margin reverse_futility{35, 10, 70};
  Margin reverse_futility_improving{29, 0, 80};
  Margin reverse_futility_correction{12, 0, 24};
  Margin caution{5, 3, 10};
  Margin razoring{191, 90, 300};
  Margin null_move_lead{23, 0, 80};
  Margin null_move_reduction{4607, 2500, 5500};
  Margin null_move_reduction_per_ply{305, 150, 450};
  Margin null_move_lead_per_ply{105, 50, 250};
  Margin probcut{114, 40, 200};
  Margin probcut_improving{33, 0, 60};
  Margin table_probcut{179, 60, 330};
  Margin hindsight{30, 0, 120};

  // Pruning a move.
  Margin late_moves{56, 24, 96};
  Margin late_moves_per_square_ply{16, 8, 28};
  Margin futility{62, 10, 150};
  Margin futility_per_ply{35, 15, 100};
  Margin futility_history{6, 0, 12};
  Margin noisy_futility{164, 50, 300};
  Margin noisy_futility_per_ply{100, 50, 250};
  Margin history_pruning{3593, 1500, 6500};
  Margin quiet_exchange{17, 6, 40};
  Margin noisy_exchange{88, 40, 150};
  Margin check_exchange{300, 200, 500};

  // Extensions.
  Margin singular{13, 2, 20};
  Margin double_extension{13, 0, 40};
  Margin triple_extension{46, 10, 110};
  Margin shallow_singular{15, 0, 60};

  // Reductions.
  Margin reduction{821, 200, 1500};
  Margin reduction_growth{194, 130, 300};
  Margin noisy_relief{1281, 0, 2000};
  Margin expected_cutoff_reduction{1513, 400, 2600};
  Margin worsening_reduction{832, 0, 1400};
  Margin noisy_table_move_reduction{648, 0, 1700};
  Margin many_cutoffs_reduction{924, 0, 1500};
  Margin raised_alpha_reduction{674, 0, 1500};
  Margin known_failure_reduction{858, 0, 1500};
  Margin check_relief{2000, 1400, 3000};
  Margin killer_relief{611, 0, 1500};
  Margin principal_relief{482, 0, 1500};
  Margin once_principal_relief{526, 0, 1700};
  Margin history_relief{152, 50, 280};
  Margin noisy_history_relief{157, 30, 320};
  Margin correction_relief{12, 0, 32};
  Margin deeper{29, 5, 70};
  Margin shallower{4, 0, 20};

  // Quiescence.
  Margin quiescence_futility{76, 30, 220};
  Margin quiescence_exchange{7, 0, 110};

  // Learning.
  Margin bonus_per_ply{149, 60, 300};
  Margin largest_bonus{1543, 600, 2400};
  Margin penalty_per_ply{204, 60, 340};
  Margin largest_penalty{930, 500, 2400};
  Margin penalty_fading{16, 0, 48};
  Margin surprise{23, 0, 120};
  Margin second_look_bonus{603, 0, 1300};
  Margin evaluation_bonus{6, 0, 24};
  Margin urgency{1631, 600, 3200};
  Margin urgency_relief{141, 0, 500};
  Margin correction_rate{20, 8, 48};
  Margin structure_correction{28, 10, 70};
  Margin sequence_correction{28, 0, 80};

  // Time, in hundredths of a move's usual share, apart from the first and the last.
  Margin moves_left{19, 12, 32};
  Margin longest_move{423, 250, 700};
  Margin changed_move_time{134, 90, 190};
  Margin stability_saving{9, 2, 14};
  Margin unfocused_time{178, 145, 220};
  Margin focus_saving{137, 90, 165};
  Margin falling_score{65, 25, 120};
};

}  // namespace plywood
