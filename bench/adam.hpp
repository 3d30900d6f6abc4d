#pragma once

#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

namespace plywood::bench {

/// Gradient descent with a step size for each parameter (Adam; Kingma and Ba).
class Adam {
 public:
  explicit Adam(std::size_t parameters) : mean_(parameters), square_(parameters) {}

  void step(std::span<float> values, std::span<const float> gradient, float rate) {
    mean_bias_ *= mean_memory;
    square_bias_ *= square_memory;
    const float scale = rate * std::sqrt(1 - square_bias_) / (1 - mean_bias_);
    for (std::size_t i = 0; i < values.size(); ++i) {
      mean_[i] += (1 - mean_memory) * (gradient[i] - mean_[i]);
      square_[i] += (1 - square_memory) * (gradient[i] * gradient[i] - square_[i]);
      values[i] -= scale * mean_[i] / (std::sqrt(square_[i]) + 1e-12F);
    }
  }

 private:
  static constexpr float mean_memory = 0.9F;
  static constexpr float square_memory = 0.999F;

  std::vector<float> mean_;
  std::vector<float> square_;
  float mean_bias_ = 1;
  float square_bias_ = 1;
};

}  // namespace plywood::bench
