#include "ui/shell/window.h"

#include <imgui.h>
#include <imgui_impl_sdl2.h>
#include <imgui_impl_sdlrenderer2.h>
#include <imgui_internal.h>

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "ui/frame.h"

namespace flambdascope::ui {
namespace {

// ImGui lays some things out from the frame before, so the effect of an event takes this long to settle.
constexpr int frames_after_event = 3;

void require(bool succeeded) {
  if (!succeeded) throw std::runtime_error(SDL_GetError());
}

// ImGui takes a burst of input over several frames, and repeats a held key or button by counting frames.
auto input_is_pending() -> bool {
  if (input_is_queued() || ImGui::IsAnyMouseDown()) return true;
  for (int code = ImGuiKey_Keyboard_BEGIN; code < ImGuiKey_Keyboard_END; ++code) {
    const auto key = static_cast<ImGuiKey>(code);
    if (!ImGui::IsLRModKey(key) && ImGui::IsKeyDown(key)) return true;
  }
  return false;
}

// Equal bytes make equal pictures, given equal textures.
void flatten(const ImDrawData& frame, std::string& bytes) {
  const auto add = [&]<class T>(const T* first, int count = 1) {
    bytes.append(reinterpret_cast<const char*>(first), sizeof(T) * static_cast<size_t>(count));
  };
  bytes.clear();
  add(&frame.DisplaySize);
  add(&frame.FramebufferScale);
  for (const ImDrawList* list : frame.CmdLists) {
    add(list->CmdBuffer.Data, list->CmdBuffer.Size);
    add(list->IdxBuffer.Data, list->IdxBuffer.Size);
    add(list->VtxBuffer.Data, list->VtxBuffer.Size);
  }
}

auto changes_texture(const ImDrawData& frame) -> bool {
  return std::ranges::any_of(
      *frame.Textures, [](const ImTextureData* texture) { return texture->Status != ImTextureStatus_OK; });
}

}  // namespace

Window::Window() {
  SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  require(SDL_VideoInit(nullptr) == 0);
  window_.reset(SDL_CreateWindow("Flambdascope", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 1440, 900,
                                 SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI));
  require(window_ != nullptr);
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  start_renderer();
}

Window::~Window() {
  stop_renderer();
  ImGui::DestroyContext();
}

void Window::start_renderer() {
  // SDL tries the accelerated renderers first and ends with its software one.
  renderer_.reset(SDL_CreateRenderer(window_.get(), -1, 0));
  require(renderer_ != nullptr);
  ImGui_ImplSDL2_InitForSDLRenderer(window_.get(), renderer_.get());
  ImGui_ImplSDLRenderer2_Init(renderer_.get());
}

void Window::stop_renderer() {
  ImGui_ImplSDLRenderer2_Shutdown();
  ImGui_ImplSDL2_Shutdown();
  renderer_.reset();
}

void Window::renew_renderer() {
  stop_renderer();
  start_renderer();
  presented_.clear();
  frames_owed_ = frames_after_event;
}

void Window::handle(const SDL_Event& event) {
  ImGui_ImplSDL2_ProcessEvent(&event);
  if (event.type == SDL_WINDOWEVENT) presented_.clear();
  frames_owed_ = frames_after_event;
}

auto Window::draw(App& app) -> std::optional<double> {
  if (input_is_pending()) frames_owed_ = frames_after_event;
  ImGui_ImplSDLRenderer2_NewFrame();
  ImGui_ImplSDL2_NewFrame();
  begin_frame();
  // ImGui does this only for its current font, and the app draws with the others without pushing them.
  const ImGuiIO& io = ImGui::GetIO();
  for (ImFont* font : io.Fonts->Fonts) font->CurrentRasterizerDensity = io.DisplayFramebufferScale.x;
  app.frame();
  ImGui::Render();
  present();

  if (frames_owed_ > 0 && --frames_owed_ > 0) return 0.0;
  return app.next_frame_in();
}

// Most frames after an event look like the one before, and without a GPU each would delay the next.
void Window::present() {
  flatten(*ImGui::GetDrawData(), built_);
  if (built_ == presented_ && !changes_texture(*ImGui::GetDrawData())) return;
  presented_.swap(built_);

  SDL_Renderer* renderer = renderer_.get();
  const ImVec2 density = ImGui::GetIO().DisplayFramebufferScale;
  SDL_RenderSetScale(renderer, density.x, density.y);
  const auto colour = std::bit_cast<SDL_Color>(ImGui::GetColorU32(ImGuiCol_WindowBg));
  SDL_SetRenderDrawColor(renderer, colour.r, colour.g, colour.b, colour.a);
  SDL_RenderClear(renderer);
  ImGui_ImplSDLRenderer2_RenderDrawData(ImGui::GetDrawData(), renderer);
  SDL_RenderPresent(renderer);
}

}  // namespace flambdascope::ui
