// Drawing the runtime's quads with WebGL. `engine/shell/platform/web/renderer.rs` makes them.

import { canvas } from "./elements.ts";

type Pair = [number, number];
type Four = [number, number, number, number];

export interface Picture {
  background: Four;
  steps: ({ Clip: Four } | { Fill: { page: number; vertices: number } })[];
}

export interface TexturePatch {
  page: number;
  corner: Pair;
  size: Pair;
}

const VERTEX_BYTES = 32;

const VERTEX_SHADER = `
  uniform vec2 screen;
  attribute vec2 position, place;
  attribute vec3 sharpnessAndSide;
  attribute vec4 color;
  varying vec2 texel;
  varying vec3 sampling;
  varying vec4 tint;
  void main() {
    gl_Position = vec4((position / screen - 0.5) * vec2(2.0, -2.0), 0.0, 1.0);
    texel = place;
    sampling = sharpnessAndSide;
    tint = color;
  }`;

// `engine/shell/platform/renderer.rs` has the same shader, and `Quad` there says what it does.
const FRAGMENT_SHADER = `
  precision highp float;
  uniform sampler2D page;
  varying vec2 texel;
  varying vec3 sampling;
  varying vec4 tint;
  void main() {
    vec2 border = floor(texel + 0.5);
    vec2 place = border + clamp((texel - border) * sampling.xy, -0.5, 0.5);
    vec4 pixel = texture2D(page, place / sampling.z);
    gl_FragColor = vec4(pixel.rgb / max(pixel.a, 0.001), pixel.a) * tint;
  }`;

function buildProgram(gl: WebGLRenderingContext): WebGLProgram {
  const program = gl.createProgram();
  const sources = new Map([
    [gl.VERTEX_SHADER, VERTEX_SHADER],
    [gl.FRAGMENT_SHADER, FRAGMENT_SHADER],
  ]);
  for (const [type, source] of sources) {
    const shader = gl.createShader(type);
    if (shader) {
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
    throw new Error(`WebGL refuses our shaders: ${gl.getProgramInfoLog(program)}`);
  }
  return program;
}

export class Graphics {
  private readonly gl: WebGLRenderingContext;
  private readonly screen: WebGLUniformLocation | null;
  /** The pages of the atlas. */
  private textures: WebGLTexture[] = [];

  constructor() {
    const gl = canvas.getContext("webgl", { alpha: false, antialias: false, depth: false });
    if (!gl) {
      throw new Error("This game needs WebGL, which this browser has switched off.");
    }
    const program = buildProgram(gl);
    gl.useProgram(program);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    const attribute = (name: string, count: number, type: number, offset: number) => {
      const location = gl.getAttribLocation(program, name);
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, count, type, type !== gl.FLOAT, VERTEX_BYTES, offset);
    };
    attribute("position", 2, gl.FLOAT, 0);
    attribute("place", 2, gl.FLOAT, 8);
    attribute("sharpnessAndSide", 3, gl.FLOAT, 16);
    attribute("color", 4, gl.UNSIGNED_BYTE, 28);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
    gl.enable(gl.SCISSOR_TEST);
    this.gl = gl;
    this.screen = gl.getUniformLocation(program, "screen");
  }

  removeTextures(): void {
    for (const texture of this.textures.splice(0)) {
      this.gl.deleteTexture(texture);
    }
  }

  addTexture(side: number): void {
    const gl = this.gl;
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, side, side, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.LINEAR);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    this.textures.push(texture);
  }

  paintTexture({ page, corner, size }: TexturePatch, pixels: Uint8Array): void {
    const gl = this.gl;
    gl.bindTexture(gl.TEXTURE_2D, this.textures[page]);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, ...corner, ...size, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  }

  draw({ background, steps }: Picture, vertices: Uint8Array): void {
    const gl = this.gl;
    const { width, height } = canvas;
    const [red, green, blue] = background.map((level) => level / 255);
    gl.viewport(0, 0, width, height);
    gl.scissor(0, 0, width, height);
    gl.clearColor(red, green, blue, 1);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.uniform2f(this.screen, width, height);
    gl.bufferData(gl.ARRAY_BUFFER, vertices, gl.STREAM_DRAW);
    let firstVertex = 0;
    for (const step of steps) {
      if ("Clip" in step) {
        const [left, top, across, down] = step.Clip;
        gl.scissor(left, height - top - down, Math.max(across, 0), Math.max(down, 0));
      } else {
        gl.bindTexture(gl.TEXTURE_2D, this.textures[step.Fill.page]);
        gl.drawArrays(gl.TRIANGLES, firstVertex, step.Fill.vertices);
        firstVertex += step.Fill.vertices;
      }
    }
  }
}
