/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The GstGLFilter subclass that runs an effect. */

#pragma once

#include "base/boxes.h"
#include "base/effect.h"

G_BEGIN_DECLS

#define GST_TYPE_PP_ELEMENT (gst_pp_element_get_type ())
#define GST_IS_PP_ELEMENT(obj)                                                 \
  (G_TYPE_CHECK_INSTANCE_TYPE ((obj), GST_TYPE_PP_ELEMENT))
#define GST_PP_ELEMENT(obj) ((GstPpElement *) (obj))

/* The streaming thread's view of time. */
typedef struct
{
  GstClockTime time; /* of the last frame, or none since a break */
  gboolean broken; /* the effect has not seen the stream since a break */
} GstPpTimeline;

typedef struct
{
  GstGLFilter parent;

  const GstPpEffect *effect;

  /* Guarded by the object lock. */
  GstPpSettings *settings;
  GstCaps *origin; /* what the run of our elements was given */
  GstPpGpu *gpu;
  GstAllocator *allocator; /* of GL output */
  guint64 frames, passes;

  /* Serialises loading files with starting and stopping. */
  GRecMutex load_lock;
  gboolean loaded;

  /* The streaming thread's. */
  gboolean gl_output;
  gboolean can_defer; /* the output is RGBA in GL memory, or its deep kin */
  gboolean same_caps;
  gboolean downstream_has_video_meta;
  gboolean first;
  GstPpTimeline timeline;
  GstPpBoxTracker boxes;
  GstPpSettings *last_settings;
  GPtrArray *warnings; /* of the last frame */
  GstPpImage *coverage; /* see GstPpFrame */
  gpointer state; /* the effect's */
} GstPpElement;

typedef struct
{
  GstGLFilterClass parent_class;

  const GstPpEffect *effect;
} GstPpElementClass;

GType gst_pp_element_get_type (void);

/* Registers an element for @effect. */
gboolean gst_pp_element_register (GstPlugin *plugin, const GstPpEffect *effect);

/* Posts @error on the bus, as GST_MESSAGE_ERROR or GST_MESSAGE_WARNING. */
void gst_pp_element_post (
    GstPpElement *self, GstMessageType type, const GError *error);

G_END_DECLS
