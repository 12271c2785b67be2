/* A chain's kernel calls those of its links for one chunk after another. */
#include "kernels/chain.h"

#include "kernels/chunk.h"
#include "kernels/emit_kernel.h"
#include "kernels/pages.h"
#include <inttypes.h>

enum { MAX_TEMPORARIES = CHAIN_MAX_LINKS * IR_MAX_OUTPUTS };

/* The temporaries come first in scratch. The last offset is where they end. */
static void place_temporaries(const Ir *ir, const Chain *chain, size_t offsets[MAX_TEMPORARIES + 1]) {
  size_t rooms[MAX_TEMPORARIES] = {0};
  for (const Link *link = chain->links; link < chain->links + chain->link_count; link++) {
    TypeId types[GROUP_MAX_BUFFERS];
    for (uint32_t i = group_buffer_types(ir, &link->group, types); i--;) {
      if (link->buffers[i] < chain->buffer_count) continue;
      size_t *room = &rooms[link->buffers[i] - chain->buffer_count];
      size_t bytes = pages_align((size_t)type_bytes(ir, types[i], NULL) / chain->chunk_count);
      if (bytes > *room) *room = bytes;
    }
  }
  offsets[0] = 0;
  for (uint32_t i = 0; i < MAX_TEMPORARIES; i++) offsets[i + 1] = offsets[i] + rooms[i];
}

static const char *list_buffers(Writer *writer, const Chain *chain, const Link *link, const Chunks *chunks,
                                const size_t *offsets) {
  const char *list = "";
  for (uint32_t i = 0; i < chunks->lowering.buffer_count; i++) {
    uint32_t buffer = link->buffers[i];
    bool is_temporary = buffer >= chain->buffer_count;
    const char *address =
        is_temporary ? writer_format(writer, "(char *)scratch + %zu", offsets[buffer - chain->buffer_count])
                     : writer_format(writer, "(char *)buffers[%u]", buffer);
    for (const ChunkLoop *loop = chunks->loops; !is_temporary && loop < chunks->loops + chunks->loop_count;
         loop++)
      address = writer_add_product(
          writer, address, writer_format(writer, "at / %" PRId64 " %% %" PRId64, loop->period, loop->count),
          amount(loop->bytes[i]));
    list = writer_format(writer, "%s%s%s", list, i ? ", " : "", address);
  }
  return list;
}

Kernel chain_generate(Ir *ir, const Chain *chain, const KernelOptions *options) {
  if (chain->link_count == 1) return kernel_generate(ir, &chain->links->group, options);
  Kernel kernel = {0};
  Writer writer = {.ir = ir, .options = options, .kernel = &kernel};
  size_t offsets[MAX_TEMPORARIES + 1];
  place_temporaries(ir, chain, offsets);
  const char *lists[CHAIN_MAX_LINKS];
  for (uint32_t i = 0; i < chain->link_count; i++) {
    const Link *link = &chain->links[i];
    Chunks chunks;
    chunk_group(ir, &link->group, chain_temporaries(chain, link), chain->chunk_count, options, &chunks);
    size_t bytes =
        offsets[MAX_TEMPORARIES] +
        emit_kernel(&writer, &chunks.lowering, writer_format(&writer, "OUTLINE int LOCAL(link%u)", i));
    if (bytes > kernel.scratch_bytes) kernel.scratch_bytes = bytes;
    lists[i] = list_buffers(&writer, chain, link, &chunks, offsets);
    vec_free(&chunks.lowering.nests);
  }
  writer_line(&writer, "int KERNEL%s {", KERNEL_PARAMETERS);
  writer_line(&writer, "const Range range = share(&part, &parts, %u, 1, 1);", chain->chunk_count);
  writer_line(&writer, "for (i64 at = range.from; at < range.to; at++) {");
  for (uint32_t i = 0; i < chain->link_count; i++)
    writer_line(&writer, "LOCAL(link%u)((void *[]){%s}, sizes, (char *)scratch + %zu, 0, 1);", i, lists[i],
                offsets[MAX_TEMPORARIES]);
  writer_line(&writer, "}");
  writer_line(&writer, "return 0;");
  writer_line(&writer, "}");
  writer_free(&writer);
  return kernel;
}
