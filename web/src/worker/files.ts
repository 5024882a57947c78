// A sandbox's files, which live outside Python's heap and so are limited and wiped apart from it.
import type { Bytes } from "../messages";
import { SCRATCH } from "./layout.mjs";

export const REQUEST = "/request";
const WRITABLE = [SCRATCH, "/tmp", "/dev/shm"];
const MOST_BYTES = 64 * 2 ** 20;
const MOST_FILES = 50_000;
const FILE_TOO_LARGE = 22; // Emscripten's EFBIG.
export const STRAY = "/dev/stray";

interface Node {
  mode: number;
  contents: Record<string, Node> | Uint8Array;
  usedBytes?: number;
}

interface Stream {
  node: Node;
  position: number;
}

/** The part of Emscripten's that we use. */
export interface FileSystem {
  streams: (Stream | null)[];
  ErrnoError: new (code: number) => Error;
  filesystems: { MEMFS: { createNode(parent: Node, name: string, mode: number, device: 0): Node } };
  chdir(path: string): void;
  chmod(path: string, mode: number): void;
  close(stream: Stream): void;
  doTruncate(stream: Stream | null, node: Node, size: number): void;
  isDir(mode: number): boolean;
  isFile(mode: number): boolean;
  lookupPath(path: string): { node: Node };
  lstat(path: string): { mode: number; size: number };
  makedev(major: number, minor: number): number;
  mkdev(path: string, device: number): void;
  mkdirTree(path: string): void;
  mknod(path: string, mode: number, device: number): Node;
  open(path: string, flags: "r" | "w"): Stream;
  readdir(path: string): string[];
  registerDevice(device: number, operations: { write: FileSystem["write"] }): void;
  rmdir(path: string): void;
  unlink(path: string): void;
  write(to: Stream, from: Int8Array, offset: number, length: number, at?: number): number;
  writeFile(path: string, bytes: Uint8Array): void;
}

export class Files {
  private bytes = 0;
  private count = 0;
  private devices = 0;

  constructor(private readonly FS: FileSystem) {}

  /** Python speaks through devices, so that its heap holds no reference to anything out here. */
  addDevice(path: string, take: (bytes: Bytes) => void): void {
    const device = this.FS.makedev(80 + this.devices++, 0);
    this.FS.registerDevice(device, {
      write(_stream, heap, offset, length) {
        take(new Uint8Array(heap.buffer, heap.byteOffset + offset, length).slice());
        return length;
      },
    });
    this.FS.mkdev(path, device);
  }

  /** Make all but the scratch folders read-only, and cap what those may hold. */
  confine(): void {
    const { FS } = this;
    const { write, doTruncate, mknod, unlink } = FS;
    this.protect(FS.lookupPath("/lib").node);
    this.protect(FS.lookupPath("/home").node);
    FS.chmod("/dev", 0o555);
    FS.writeFile(REQUEST, new Uint8Array());
    FS.chmod("/", 0o555);
    FS.write = (stream, from, offset, length, at, ...rest) => {
      this.grow(
        stream.node,
        (at ?? Math.max(stream.position, stream.node.usedBytes ?? 0)) + length,
      );
      return write.call(FS, stream, from, offset, length, at, ...rest);
    };
    FS.doTruncate = (stream, node, size) => {
      this.grow(node, size);
      doTruncate.call(FS, stream, node, size);
    };
    FS.mknod = (...given) => {
      if (++this.count > MOST_FILES) throw new FS.ErrnoError(FILE_TOO_LARGE);
      return mknod.apply(FS, given);
    };
    FS.unlink = (path) => {
      const { size } = FS.lstat(path);
      unlink.call(FS, path);
      this.bytes -= size;
      this.count--;
    };
  }

  wipe(): void {
    for (const stream of this.FS.streams) if (stream) this.FS.close(stream);
    this.FS.open("/dev/null", "r"); // The standard streams, in order.
    this.FS.open(STRAY, "w");
    this.FS.open(STRAY, "w");
    this.FS.chdir("/"); // The current folder cannot be removed.
    for (const folder of WRITABLE) this.empty(folder);
    this.FS.chdir(SCRATCH);
    this.FS.writeFile(REQUEST, new Uint8Array());
    this.bytes = this.count = 0;
  }

  private grow(node: Node, size: number): void {
    if (!this.FS.isFile(node.mode)) return;
    const bytes = this.bytes + size - (node.usedBytes ?? 0);
    if (bytes > MOST_BYTES) throw new this.FS.ErrnoError(FILE_TOO_LARGE);
    this.bytes = bytes;
  }

  private pathsIn(folder: string): string[] {
    const names = this.FS.readdir(folder).filter((name) => name !== "." && name !== "..");
    return names.map((name) => `${folder}/${name}`);
  }

  private protect(node: Node): void {
    if (this.FS.isDir(node.mode)) Object.values(node.contents).forEach(this.protect, this);
    node.mode &= ~0o222;
  }

  private empty(folder: string): void {
    this.FS.chmod(folder, 0o777);
    for (const path of this.pathsIn(folder)) {
      if (this.FS.isDir(this.FS.lstat(path).mode)) {
        this.empty(path);
        this.FS.rmdir(path);
      } else {
        this.FS.unlink(path);
      }
    }
  }
}
