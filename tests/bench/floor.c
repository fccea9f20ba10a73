/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The floor uses nothing of the plugin, so it cannot share its faults. */

#include <gst/gl/gstglfuncs.h>

#include "subjects.h"

/* clang-format off */
static const gchar vertex[] = "#version 330\n"
    "void main () { gl_Position = vec4 (gl_VertexID == 1 ? 3 : -1,"
    "    gl_VertexID == 2 ? 3 : -1, 0, 1); }";
static const gchar fragment[] = "#version 330\n"
    "uniform sampler2D frame; out vec4 color;"
    "void main () { color = texelFetch (frame, ivec2 (gl_FragCoord), 0); }";
static const gchar compute[] = "#version 430\n"
    "layout (local_size_x = 32, local_size_y = 8) in; uniform sampler2D frame;"
    "layout (rgba8, binding = 0) writeonly uniform image2D target;"
    "void main () { ivec2 p = ivec2 (gl_GlobalInvocationID);"
    "    imageStore (target, p, texelFetch (frame, p, 0)); }";
/* clang-format on */

typedef struct
{
  const Bench *bench;
  const Frames *frames;
  gboolean compute;
  guint number;
  GstGLShader *shader;
  GstMemory *target;
  GLuint framebuffer, vertex_array;
  void (GSTGLAPI *BindImageTexture) (
      GLuint, GLuint, GLint, GLboolean, GLint, GLenum, GLenum);
  void (GSTGLAPI *DispatchCompute) (GLuint, GLuint, GLuint);
  void (GSTGLAPI *Barrier) (GLbitfield);
} Copy;

static GstGLSLStage *
new_stage (GstGLContext *context, GLenum type, const gchar *source)
{
  return gst_glsl_stage_new_with_string (
      context, type, GST_GLSL_VERSION_NONE, GST_GLSL_PROFILE_NONE, source);
}

static void
start (GstGLContext *context, gpointer data)
{
  Copy *copy = data;

  if (copy->compute)
    copy->shader = gst_gl_shader_new_link_with_stages (
        context, NULL, new_stage (context, GL_COMPUTE_SHADER, compute), NULL);
  else
    copy->shader = gst_gl_shader_new_link_with_stages (context, NULL,
        new_stage (context, GL_VERTEX_SHADER, vertex),
        new_stage (context, GL_FRAGMENT_SHADER, fragment), NULL);
  copy->BindImageTexture =
      gst_gl_context_get_proc_address (context, "glBindImageTexture");
  copy->DispatchCompute =
      gst_gl_context_get_proc_address (context, "glDispatchCompute");
  copy->Barrier = gst_gl_context_get_proc_address (context, "glMemoryBarrier");
  context->gl_vtable->GenFramebuffers (1, &copy->framebuffer);
  context->gl_vtable->GenVertexArrays (1, &copy->vertex_array);
}

static void
draw (GstGLContext *context, gpointer data)
{
  Copy *copy = data;
  const GstGLFuncs *gl = context->gl_vtable;
  GstGLMemory *source = (GstGLMemory *) gst_buffer_peek_memory (
      copy->frames->buffers[copy->number % BENCH_INPUTS], 0);
  GLuint target = ((GstGLMemory *) copy->target)->tex_id;

  gst_gl_shader_use (copy->shader);
  gl->ActiveTexture (GL_TEXTURE0);
  gl->BindTexture (GL_TEXTURE_2D, source->tex_id);
  if (copy->compute) {
    copy->BindImageTexture (0, target, 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_RGBA8);
    copy->DispatchCompute (
        (source->info.width + 31) / 32, (source->info.height + 7) / 8, 1);
    copy->Barrier (GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
  } else {
    gl->BindFramebuffer (GL_FRAMEBUFFER, copy->framebuffer);
    gl->FramebufferTexture2D (
        GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target, 0);
    gl->Viewport (0, 0, source->info.width, source->info.height);
    gl->BindVertexArray (copy->vertex_array);
    gl->DrawArrays (GL_TRIANGLES, 0, 3);
  }
}

static void
stop (GstGLContext *context, gpointer data)
{
  Copy *copy = data;

  gst_gl_context_clear_shader (context);
  context->gl_vtable->DeleteFramebuffers (1, &copy->framebuffer);
  context->gl_vtable->DeleteVertexArrays (1, &copy->vertex_array);
  gst_clear_object (&copy->shader);
}

static gboolean
copy_frame (gpointer data, guint number)
{
  Copy *copy = data;

  copy->number = number;
  gst_gl_context_thread_add (copy->bench->context, draw, copy);
  return TRUE;
}

Timing
time_floor (const Bench *bench, const Frames *frames, gboolean use_compute)
{
  Copy copy = { bench, frames, use_compute,
    .target = gst_memory_copy (
        gst_buffer_peek_memory (frames->buffers[0], 0), 0, -1) };

  gst_gl_context_thread_add (bench->context, start, &copy);
  Timing timing =
      copy.shader ? bench_time (bench, copy_frame, &copy) : (Timing){ 0 };
  gst_gl_context_thread_add (bench->context, stop, &copy);
  gst_memory_unref (copy.target);
  return timing;
}
