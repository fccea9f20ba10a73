/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include <epoxy/gl.h>
#include <movit/blur_effect.h>
#include <movit/effect_chain.h>
#include <movit/flat_input.h>
#include <movit/init.h>
#include <movit/multiply_effect.h>
#include <movit/resource_pool.h>
#include <movit/saturation_effect.h>

#include "subjects.h"

namespace {

struct Peer
{
  const Bench *bench;
  const Frames *frames;
  float radius;
  guint number = 0;
  GstVideoInfo info = {};
  movit::EffectChain *chain = nullptr;
  movit::FlatInput *input = nullptr;
  GLuint texture = 0, framebuffer = 0;
};

void
add_effects (Peer *peer)
{
  const float factor[] = { 0.99F, 0.98F, 0.97F, 1 };
  bool known = true;

  if (peer->radius > 0)
    known = peer->chain->add_effect (new movit::BlurEffect ())
                ->set_float ("radius", peer->radius);
  for (int i = 0; peer->radius == 0 && i < 4; i++) {
    known &= peer->chain->add_effect (new movit::SaturationEffect ())
                 ->set_float ("saturation", 0.9F);
    known &= peer->chain->add_effect (new movit::MultiplyEffect ())
                 ->set_vec4 ("factor", factor);
  }
  g_assert (known);
}

void
start (GstGLContext *, gpointer data)
{
  auto *peer = static_cast<Peer *> (data);
  const char *shaders = g_getenv ("MOVIT_SHADER_DIR");
  /* Calling the frame linear spares Movit the gamma passes that we skip. */
  const movit::ImageFormat format = { movit::COLORSPACE_sRGB,
    movit::GAMMA_LINEAR };
  const int width = peer->info.width, height = peer->info.height;

  glActiveTexture (GL_TEXTURE0); /* which the stock filters leave changed */
  if (!movit::init_movit (
          shaders ? shaders : MOVIT_SHADER_DIR, movit::MOVIT_DEBUG_OFF))
    return;
  peer->chain = new movit::EffectChain (
      static_cast<float> (width), static_cast<float> (height));
  peer->input = new movit::FlatInput (format,
      movit::FORMAT_RGBA_POSTMULTIPLIED_ALPHA, GL_UNSIGNED_BYTE, width, height);
  peer->chain->add_input (peer->input);
  add_effects (peer);
  peer->chain->add_output (format, movit::OUTPUT_ALPHA_FORMAT_POSTMULTIPLIED);
  peer->chain->finalize ();
  peer->texture = peer->chain->get_resource_pool ()->create_2d_texture (
      GL_RGBA8, width, height);
  peer->framebuffer =
      peer->chain->get_resource_pool ()->create_fbo (peer->texture);
}

void
draw (GstGLContext *, gpointer data)
{
  auto *peer = static_cast<Peer *> (data);
  GstMemory *memory = gst_buffer_peek_memory (
      peer->frames->buffers[peer->number % BENCH_INPUTS], 0);

  peer->input->set_texture_num (
      reinterpret_cast<GstGLMemory *> (memory)->tex_id);
  peer->chain->render_to_fbo (
      peer->framebuffer, peer->info.width, peer->info.height);
}

void
stop (GstGLContext *, gpointer data)
{
  auto *peer = static_cast<Peer *> (data);

  peer->chain->get_resource_pool ()->release_fbo (peer->framebuffer);
  peer->chain->get_resource_pool ()->release_2d_texture (peer->texture);
  delete peer->chain;
}

gboolean
frame (gpointer data, guint number)
{
  auto *peer = static_cast<Peer *> (data);

  peer->number = number;
  gst_gl_context_thread_add (peer->bench->context, draw, peer);
  return TRUE;
}

} // namespace

Timing
time_movit (const Bench *bench, const Frames *frames, gdouble radius)
{
  Peer peer = { bench, frames, static_cast<float> (radius) };

  gst_video_info_from_caps (&peer.info, frames->caps);
  gst_gl_context_thread_add (bench->context, start, &peer);
  if (!peer.chain)
    return Timing ();

  const Timing timing = bench_time (bench, frame, &peer);
  gst_gl_context_thread_add (bench->context, stop, &peer);
  return timing;
}
