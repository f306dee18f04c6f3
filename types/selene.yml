base: lua51
globals:
  state:
    any: true
  content:
    any: true
  settings:
    any: true
  world:
    any: true
  input:
    any: true
  language:
    any: true
  profile:
    any: true
  saves:
    any: true
  audio:
    any: true
  fx:
    any: true
  draw:
    any: true
  sim:
    any: true
  utf8:
    any: true
  bit32:
    any: true
  assert:
    any: true
  on:
    any: true
  before:
    any: true
  off:
    any: true
  storable:
    any: true
  override:
    any: true
  emit:
    any: true
  after:
    any: true
  pause:
    any: true
  resume:
    any: true
  cancel:
    any: true
  ticks_left:
    any: true
  random:
    any: true
  random_stream:
    any: true
  invariant:
    any: true
  describe:
    any: true
  it:
    any: true
  before_each:
    any: true
  after_each:
    any: true
  pending:
    any: true
  context:
    any: true
  test:
    any: true
  setup:
    any: true
  teardown:
    any: true
  finally:
    any: true
  spy:
    any: true
  stub:
    any: true
  mock:
    any: true
  match:
    any: true
  table.find:
    any: true
  table.clone:
    any: true
  table.create:
    any: true
  string.split:
    any: true
  math.clamp:
    any: true
  math.round:
    any: true
  math.sign:
    any: true
