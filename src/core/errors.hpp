#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>

namespace unvex {

// The user's input or request is wrong. Readers give the line; whoever opened the file adds its name.
class InputError : public std::runtime_error {
public:
    explicit InputError(const std::string& cause, std::size_t line = 0) : runtime_error{cause}, line_{line} {}

    // Counted from 1, or 0 when the fault belongs to no line.
    [[nodiscard]] std::size_t line() const { return line_; }

private:
    std::size_t line_;
};

// Time, memory or disk space ran out.
class LimitError : public std::runtime_error {
public:
    using runtime_error::runtime_error;
};

// The job was cancelled.
class Interrupted : public std::runtime_error {
public:
    Interrupted() : runtime_error{"interrupted"} {}
};

// An answer did not pass its checker.
class CheckFailure : public std::runtime_error {
public:
    using runtime_error::runtime_error;
};

// It was one of our own answers, so the fault is the program's.
class InternalError : public CheckFailure {
public:
    explicit InternalError(const std::string& cause) : CheckFailure{"internal error: " + cause} {}
};

// A derived table is missing, of another version, or not what was written. Building it again is the cure.
class UnusableTable : public std::runtime_error {
public:
    using runtime_error::runtime_error;
};

}  // namespace unvex
