// A borrowed callable: std::function without its allocation or its heavy header.
#pragma once

#include <type_traits>
#include <utility>

namespace spar {

template <class Signature>
class Callback;

// Must not outlive the callable that it was made from, so use it for parameters only.
template <class Result, class... Args>
class Callback<Result(Args...)> {
 public:
  template <class Callable>
    requires(!std::is_same_v<Callable, Callback> && std::is_invocable_r_v<Result, const Callable&, Args...>)
  Callback(const Callable& callable)
      : callable_(&callable),
        call_([](const void* target, Args... args) -> Result {  // NOLINT(*-value-param): forwarded.
          return static_cast<Result>((*static_cast<const Callable*>(target))(std::forward<Args>(args)...));
        }) {}

  Result operator()(Args... args) const { return call_(callable_, std::forward<Args>(args)...); }

 private:
  const void* callable_;
  Result (*call_)(const void*, Args...);
};

}  // namespace spar
