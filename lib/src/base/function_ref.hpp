#pragma once

#include <memory>
#include <type_traits>
#include <utility>

namespace d3map::base {

template <typename Signature>
class FunctionRef;

/// A callable parameter that neither copies nor allocates. It must not outlive the call that it is passed to.
template <typename Return, typename... Args>
class FunctionRef<Return(Args...)> {
 public:
  template <typename Callable>
    requires(!std::is_same_v<Callable, FunctionRef> && std::is_invocable_r_v<Return, const Callable&, Args...>)
  FunctionRef(const Callable& callable)
      : callable_(std::addressof(callable)), call_([](const void* erased, Args... args) -> Return {
          return (*static_cast<const Callable*>(erased))(std::forward<Args>(args)...);
        }) {}

  Return operator()(Args... args) const { return call_(callable_, std::forward<Args>(args)...); }

 private:
  const void* callable_;
  Return (*call_)(const void*, Args...);
};

}  // namespace d3map::base
