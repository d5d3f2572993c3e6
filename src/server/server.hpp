#pragma once

#include <atomic>
#include <functional>
#include <string>

#include <unvex/server/limits.hpp>

namespace unvex::server {

// Listens on loopback, tells `on_ready` its address, and serves until `stop` is set. Port 0 picks a free one. Throws
// InputError if the port cannot be had.
void serve(int port, const Limits& limits, const std::atomic<bool>& stop,
           const std::function<void(const std::string& address)>& on_ready);

}  // namespace unvex::server
