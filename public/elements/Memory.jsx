// A report's standing with memory. It is drawn by memory/card.js, whose editor the browser shares.
export default <wellread-memory turn={props.turn} state={props.state} />;
