//===- Shadow.c - Cells for the bytes that are accessed -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Runtime.h"

static uint64_t getPlaneSize(uint64_t shift) {
  return (kPageSize >> shift) * sizeof(Cell);
}

static void *allocateShadow(Thread *thread, uint64_t bytes) {
  void *memory = allocate(bytes);
  thread->shadowBytes += bytes;
  return memory;
}

static void deallocateShadow(Thread *thread, void *memory, uint64_t bytes) {
  if (!memory)
    return;
  deallocate(memory, bytes);
  thread->shadowBytes -= bytes;
}

/// The slot that has `key`, or else is free for it.
static Page *probe(Shadow *shadow, uint64_t key) {
  uint64_t slot = getSlot(shadow, key);
  while (shadow->pages[slot].key && shadow->pages[slot].key != key)
    slot = (slot + 1) & (shadow->capacity - 1);
  return &shadow->pages[slot];
}

Page *findPage(Shadow *shadow, uint64_t address) {
  Page *page = shadow->pages ? probe(shadow, getKey(address)) : NULL;
  return page && page->key ? page : NULL;
}

static NOINLINE Page *addPage(Thread *thread, Shadow *shadow, uint64_t key) {
  if (4 * shadow->numPages >= shadow->capacity) {
    Page *old = shadow->pages;
    uint64_t count = shadow->capacity, capacity = count ? 2 * count : 8;
    shadow->pages = allocateShadow(thread, capacity * sizeof(Page));
    shadow->capacity = capacity;
    for (uint64_t i = 0; i < count; ++i)
      if (old[i].key)
        *probe(shadow, old[i].key) = old[i];
    deallocateShadow(thread, old, count * sizeof(Page));
  }
  Page *page = probe(shadow, key);
  page->key = key;
  page->shift = kPageBits;
  ++shadow->numPages;
  return page;
}

/// All planes are allocated first, since a handler may jump out of that.
static NOINLINE void splitCells(Thread *thread, Page *page, uint64_t shift) {
  Cell *finer[kNumPlanes];
  for (uint64_t plane = 0; plane < kNumPlanes; ++plane)
    finer[plane] = page->planes[plane]
                       ? allocateShadow(thread, getPlaneSize(shift))
                       : NULL;
  for (uint64_t plane = 0; plane < kNumPlanes; ++plane) {
    Cell *cells = page->planes[plane];
    for (uint64_t i = 0; cells && i < (uint64_t)kPageSize >> shift; ++i)
      finer[plane][i] = cells[i >> (page->shift - shift)];
    deallocateShadow(thread, cells, getPlaneSize(page->shift));
    page->planes[plane] = finer[plane];
  }
  page->shift = shift;
}

static void fitCells(Thread *thread, Page *page, uint64_t address,
                     uint64_t end) {
  uint64_t shift = __builtin_ctzll(address | end | kPageSize);
  if (shift < page->shift)
    splitCells(thread, page, shift);
}

NOINLINE Page *getPage(Thread *thread, Shadow *shadow, uint64_t address,
                       uint64_t end) {
  Page *page = findPage(shadow, address);
  if (!page)
    page = addPage(thread, shadow, getKey(address));
  fitCells(thread, page, address, end);
  return page;
}

NOINLINE void addPlane(Thread *thread, Page *page, uint64_t plane) {
  page->planes[plane] = allocateShadow(thread, getPlaneSize(page->shift));
}

static void clearPart(Thread *thread, Page *page, uint64_t address,
                      uint64_t end) {
  fitCells(thread, page, address, end);
  for (uint64_t plane = 0; plane < kNumPlanes; ++plane)
    if (page->planes[plane])
      __builtin_memset(findCell(page, plane, address), 0,
                       ((end - address) >> page->shift) * sizeof(Cell));
}

NOINLINE void clearCells(Thread *thread, Shadow *shadow, uint64_t address,
                         uint64_t size) {
  uint64_t end = address + size;
  // A large allocation may be hardly used.
  if (size >> kPageBits > shadow->capacity) {
    for (uint64_t i = 0; i < shadow->capacity; ++i) {
      Page *page = &shadow->pages[i];
      if (page->key < getKey(address) || page->key > getKey(end - 1))
        continue;
      uint64_t start = (page->key - 1) << kPageBits;
      start = start < address ? address : start;
      clearPart(thread, page, start, clipToPage(start, end));
    }
    return;
  }
  for (; address < end; address = clipToPage(address, end)) {
    Page *page = findPage(shadow, address);
    if (page)
      clearPart(thread, page, address, clipToPage(address, end));
  }
}

NOINLINE void releaseShadow(Thread *thread, Shadow *shadow) {
  for (uint64_t i = 0; i < shadow->capacity; ++i)
    for (uint64_t plane = 0; plane < kNumPlanes; ++plane)
      deallocateShadow(thread, shadow->pages[i].planes[plane],
                       getPlaneSize(shadow->pages[i].shift));
  deallocateShadow(thread, shadow->pages, shadow->capacity * sizeof(Page));
  *shadow = (Shadow){0};
}
