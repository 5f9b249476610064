
/* exported Cursor */

// A place in the tree of frames, on a line that runs from the start to an end. Nothing here recurses.
class Cursor {
  constructor(frames, firstScene) {
    frames.forEach((frame, id) => {
      frame.children = [];
      frame.parent = frames["parent" in frame ? frame.parent : id - 1];
      frame.depth = frame.parent ? frame.parent.depth + 1 : 0;
      frame.isMain = !frame.parent || (frame.parent.isMain && frame.parent.children.length === 0);
      if (frame.parent) frame.parent.children.push(frame);
    });
    this.firstScene = firstScene;
    this.line = [];
    this.goTo(frames[0]);
  }

  // The line stays as it is where it has the frame. Otherwise it is a new array.
  goTo(frame) {
    this.frame = frame;
    if (this.line[frame.depth] === frame) return;
    this.line = [];
    for (let each = frame.parent; each; each = each.parent) this.line.push(each);
    this.line.reverse();
    for (let each = frame; each; each = each.children[0]) this.line.push(each);
  }

  step(count) {
    this.frame = this.line[Math.max(0, Math.min(this.line.length - 1, this.frame.depth + count))];
  }

  // Empty at the end of the line.
  get next() {
    return this.line[this.frame.depth + 1];
  }

  // This frame and its alternatives.
  get siblings() {
    return this.frame.parent ? this.frame.parent.children : [this.frame];
  }

  switchVariation(count) {
    this.goTo(this.siblings[this.siblings.indexOf(this.frame) + count] || this.frame);
  }

  returnToMainLine() {
    const fork = this.line.findIndex(frame => !frame.isMain);
    if (fork < 0) return;
    const depth = this.frame.depth;
    this.goTo(this.line[fork - 1].children[0]);
    this.step(Math.min(0, depth - fork));
  }

  seekMistake(direction) {
    for (let depth = this.frame.depth + direction; this.line[depth]; depth += direction) {
      if (this.line[depth].judgement) return this.goTo(this.line[depth]);
    }
  }

  // The slots: the cells, and then each side's tray and figures.
  scene() {
    const slots = this.firstScene.slice();
    for (let depth = 1; depth <= this.frame.depth; ++depth) {
      const changes = this.line[depth].changes;
      for (let i = 0; i < changes.length; i += 2) slots[changes[i]] = changes[i + 1];
    }
    return slots;
  }
}
