#include "base/process.hpp"

#include <mutex>

#include "base/windows/win32.hpp"

namespace d3map::base {
namespace {

/// So that Microsoft's C library reads it back as one argument: backslashes count only before a quote.
std::wstring quoted_argument(std::wstring_view argument) {
  std::wstring text = L"\"";
  std::size_t backslashes = 0;
  for (const wchar_t c : argument) {
    if (c == L'"') text.append(backslashes + 1, L'\\');
    backslashes = c == L'\\' ? backslashes + 1 : 0;
    text += c;
  }
  return text.append(backslashes, L'\\') + L'"';
}

/// On the PATH alone. Windows itself would look in the working directory first, which holds whatever was cloned.
std::wstring find_on_path(const std::wstring& program) {
  const std::wstring folders =
      text_from([](wchar_t* buffer, DWORD size) { return ::GetEnvironmentVariableW(L"PATH", buffer, size); });
  if (folders.empty()) return {};
  return text_from([&](wchar_t* buffer, DWORD size) {
    return ::SearchPathW(folders.c_str(), program.c_str(), L".exe", size, buffer, nullptr);
  });
}

struct Started {
  Handle process;
  Handle output;
};

Result<Started> start_program(const std::string& program, const std::vector<std::string>& arguments) {
  const std::wstring file = find_on_path(to_wide(program));
  if (file.empty()) return failure("start " + program, {}, ERROR_FILE_NOT_FOUND);
  std::wstring line = quoted_argument(file);
  for (const std::string& argument : arguments) line += L' ' + quoted_argument(to_wide(argument));

  // A child inherits every inheritable handle, and would hold the pipe of another thread's child open.
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  SECURITY_ATTRIBUTES inheritable{sizeof(SECURITY_ATTRIBUTES), nullptr, TRUE};
  HANDLE read_end = nullptr, write_end = nullptr, own_errors = nullptr;
  if (!::CreatePipe(&read_end, &write_end, &inheritable, 1 << 16))
    return failure("start " + program, {}, ::GetLastError());
  Handle reader(read_end);
  const Handle writer(write_end);
  ::SetHandleInformation(reader.get(), HANDLE_FLAG_INHERIT, 0);
  const Handle nothing(
      ::CreateFileW(L"NUL", GENERIC_READ | GENERIC_WRITE, share_everything, &inheritable, OPEN_EXISTING, 0, nullptr));
  ::DuplicateHandle(::GetCurrentProcess(), ::GetStdHandle(STD_ERROR_HANDLE), ::GetCurrentProcess(), &own_errors, 0,
                    TRUE, DUPLICATE_SAME_ACCESS);
  const Handle errors(own_errors);

  STARTUPINFOW startup{};
  startup.cb = sizeof(startup);
  startup.dwFlags = STARTF_USESTDHANDLES;
  startup.hStdInput = nothing.get();
  startup.hStdOutput = writer.get();
  startup.hStdError = errors.is_open() ? errors.get() : nothing.get();
  PROCESS_INFORMATION child{};
  if (!::CreateProcessW(file.c_str(), line.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &startup, &child))
    return failure("start " + program, {}, ::GetLastError());
  ::CloseHandle(child.hThread);
  return Started{Handle(child.hProcess), std::move(reader)};
}

}  // namespace

Result<ProgramRun> run_program(const std::string& program, const std::vector<std::string>& arguments) {
  const Result<Started> started = start_program(program, arguments);
  if (!started) return started.error();
  ProgramRun run;
  std::vector<char> buffer(std::size_t{1} << 16);
  DWORD count = 0;
  while (::ReadFile(started->output.get(), buffer.data(), static_cast<DWORD>(buffer.size()), &count, nullptr))
    run.output.append(buffer.data(), count);
  if (const DWORD code = ::GetLastError(); code != ERROR_BROKEN_PIPE) return failure("read from " + program, {}, code);

  DWORD exit_code = 0;
  if (::WaitForSingleObject(started->process.get(), INFINITE) != WAIT_OBJECT_0 ||
      !::GetExitCodeProcess(started->process.get(), &exit_code))
    return failure("wait for " + program, {}, ::GetLastError());
  run.exit_code = static_cast<int>(exit_code);
  return run;
}

Result<std::filesystem::path> own_program() {
  constexpr DWORD longest_path = 32768;
  std::wstring name(longest_path, L'\0');
  name.resize(::GetModuleFileNameW(nullptr, name.data(), longest_path));
  if (name.empty()) return failure("find this program's file", {}, ::GetLastError());
  return std::filesystem::path(held_spelling(std::move(name)));
}

std::vector<std::string> environment_names() {
  std::vector<std::string> names;
  wchar_t* const block = ::GetEnvironmentStringsW();
  if (block == nullptr) return names;
  for (std::wstring_view entry = block; !entry.empty(); entry = entry.data() + entry.size() + 1)
    names.push_back(to_narrow(entry.substr(0, entry.find(L'='))));
  ::FreeEnvironmentStringsW(block);
  return names;
}

}  // namespace d3map::base
