// Playback in the project's time: seconds from the first shown frame. Without a picture, a plain clock runs.
"use strict";

// Timestamps are rounded to the millisecond, so a seek aims just inside the frame.
const INSIDE_FRAME_S = 0.002;

class Player extends EventTarget {
  constructor(video, page) {
    super();
    Object.assign(this, { video, duration: page.duration, untried: [...page.sources] });
    Object.assign(this, { time: 0, playing: false, rate: 1, source: null, ready: false });
    video.addEventListener("error", () => this.tryNextSource());
    // A browser that lacks only the picture's codec reports no error: it plays the sound.
    video.addEventListener("loadedmetadata", () => (video.videoWidth ? this.start() : this.tryNextSource()));
    video.addEventListener("play", () => this.setPlaying(true));
    video.addEventListener("pause", () => this.ready && this.setPlaying(false));
    this.tryNextSource();
  }

  tryNextSource() {
    this.ready = false;
    this.source = this.untried.shift() ?? null;
    if (this.source) this.video.src = this.source.url;
    else this.video.removeAttribute("src");
    this.video.load();
    this.dispatchEvent(new Event("source"));
  }

  start() {
    this.ready = true;
    this.setRate(this.rate);
    this.seek(this.time);
    if (this.playing) this.setPlaying(true);
    this.dispatchEvent(new Event("source"));
  }

  seek(time) {
    this.time = clamp(time, 0, this.duration);
    if (this.ready) this.video.currentTime = this.source.origin + this.time + INSIDE_FRAME_S;
    this.dispatchEvent(new Event("time"));
  }

  setRate(rate) {
    this.rate = this.video.playbackRate = rate;
  }

  toggle() {
    if (!this.playing && (this.time >= this.duration || this.video.ended)) this.seek(0);
    this.setPlaying(!this.playing);
  }

  setPlaying(playing) {
    this.playing = playing;
    cancelAnimationFrame(this.nextTick);
    if (playing) this.tick(performance.now());
    if (this.ready && playing)
      this.video.play().catch(() => {}); // rejected when a pause overtakes it
    else if (this.ready) this.video.pause();
    this.dispatchEvent(new Event("time"));
  }

  tick(previous) {
    this.nextTick = requestAnimationFrame((now) => {
      if (this.ready) this.time = Math.max(0, this.video.currentTime - this.source.origin);
      else if (!this.source) this.time += (Math.max(0, now - previous) / 1000) * this.rate;
      this.time = Math.min(this.time, this.duration);
      if (this.time === this.duration) return this.setPlaying(false);
      this.dispatchEvent(new Event("time"));
      this.tick(now);
    });
  }
}
