-- A record as the first released format stored it: two notes, and a card that waits.
BEGIN TRANSACTION;
CREATE TABLE calls (
	turn_id TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	result TEXT NOT NULL, 
	CONSTRAINT pk_calls PRIMARY KEY (turn_id, "key"), 
	CONSTRAINT fk_calls_turn_id FOREIGN KEY(turn_id) REFERENCES turns (id) ON DELETE CASCADE
);
CREATE TABLE conversations (
	id TEXT NOT NULL, 
	user_id TEXT NOT NULL, 
	title TEXT NOT NULL, 
	updated DATETIME NOT NULL, 
	last_position INTEGER NOT NULL, 
	CONSTRAINT pk_conversations PRIMARY KEY (id), 
	CONSTRAINT fk_conversations_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "conversations" VALUES('aaa8a621-bbc8-4161-a047-94337675421e','8d81ff6ab4b44910b98e5fc315ec0d1f','How is green tea brewed?','2027-01-04 15:31:01.198546',3);
CREATE TABLE decisions (
	turn_id TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	remember BOOLEAN NOT NULL, 
	decided DATETIME NOT NULL, 
	applied BOOLEAN NOT NULL, 
	CONSTRAINT pk_decisions PRIMARY KEY (turn_id), 
	CONSTRAINT fk_decisions_turn_id FOREIGN KEY(turn_id) REFERENCES turns (id) ON DELETE CASCADE
);
INSERT INTO "decisions" VALUES('50339cae827c4efbb9e1729be3a4537d',1,1,'2027-01-04 15:31:01.055081',1);
INSERT INTO "decisions" VALUES('69e352ac08b24c2b8d92c0f32385f0f6',1,1,'2027-01-04 15:31:01.180462',1);
CREATE TABLE events (
	turn_id TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	section INTEGER, 
	body TEXT NOT NULL, 
	CONSTRAINT pk_events PRIMARY KEY (turn_id, number), 
	CONSTRAINT fk_events_turn_id FOREIGN KEY(turn_id) REFERENCES turns (id) ON DELETE CASCADE
);
INSERT INTO "events" VALUES('50339cae827c4efbb9e1729be3a4537d',1,NULL,'{"type":"stepped","text":"Working out what to look for"}');
INSERT INTO "events" VALUES('50339cae827c4efbb9e1729be3a4537d',3,NULL,'{"type":"stepped","text":"Searching for “How is green tea brewed?”"}');
INSERT INTO "events" VALUES('50339cae827c4efbb9e1729be3a4537d',5,NULL,'{"type":"stepped","text":"Reading 1 page"}');
INSERT INTO "events" VALUES('50339cae827c4efbb9e1729be3a4537d',7,NULL,'{"type":"stepped","text":"Writing from 2 passages"}');
INSERT INTO "events" VALUES('69e352ac08b24c2b8d92c0f32385f0f6',1,NULL,'{"type":"stepped","text":"Working out what to look for"}');
INSERT INTO "events" VALUES('69e352ac08b24c2b8d92c0f32385f0f6',3,NULL,'{"type":"stepped","text":"Searching for “heat pumps”"}');
INSERT INTO "events" VALUES('69e352ac08b24c2b8d92c0f32385f0f6',5,NULL,'{"type":"stepped","text":"Reading 2 pages"}');
INSERT INTO "events" VALUES('69e352ac08b24c2b8d92c0f32385f0f6',7,NULL,'{"type":"stepped","text":"Writing from 4 passages"}');
INSERT INTO "events" VALUES('7785ec3231224150ade0e09f4190684d',1,NULL,'{"type":"stepped","text":"Working out what to look for"}');
INSERT INTO "events" VALUES('7785ec3231224150ade0e09f4190684d',3,NULL,'{"type":"stepped","text":"Searching for “What is the capital of Spain?”"}');
INSERT INTO "events" VALUES('7785ec3231224150ade0e09f4190684d',5,NULL,'{"type":"stepped","text":"Reading 2 pages"}');
INSERT INTO "events" VALUES('7785ec3231224150ade0e09f4190684d',7,NULL,'{"type":"stepped","text":"Writing from 1 passage"}');
CREATE TABLE logins (
	token_hash TEXT NOT NULL, 
	user_id TEXT NOT NULL, 
	expires DATETIME NOT NULL, 
	CONSTRAINT pk_logins PRIMARY KEY (token_hash), 
	CONSTRAINT fk_logins_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
CREATE TABLE notes (
	id TEXT NOT NULL, 
	user_id TEXT NOT NULL, 
	question TEXT NOT NULL, 
	question_key TEXT NOT NULL, 
	intent TEXT NOT NULL, 
	language TEXT, 
	by_model BOOLEAN NOT NULL, 
	standalone BOOLEAN NOT NULL, 
	shelf_life TEXT NOT NULL, 
	retrieved DATETIME NOT NULL, 
	approved DATETIME NOT NULL, 
	replaced_by TEXT, 
	report TEXT NOT NULL, 
	CONSTRAINT pk_notes PRIMARY KEY (id), 
	CONSTRAINT fk_notes_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "notes" VALUES('50339cae827c4efbb9e1729be3a4537d','8d81ff6ab4b44910b98e5fc315ec0d1f','How is green tea brewed?','a182071873266002795d3b7f47fd1f0b0e8111020e7841d53d42b5af9635b5a7','quick_search','English',1,1,'slow','2027-01-04 15:31:00.909935','2027-01-04 15:31:01.055081',NULL,'{"version":1,"question":"How is green tea brewed?","intent":"quick_search","origin":"web","topic":"general","language":"English","model":"fake","sections":[{"blocks":[{"kind":"bullet","findings":[{"text":"Green tea is best brewed at about 80 degrees, because boiling water makes it bitter.","marks":[{"at":83,"source":1,"passage":"5e7d1d8027fe53fb"}],"spans":[],"kind":"fact","verdict":"supported","reason":"","shelf_life":"slow"}],"text":"","depth":0,"number":1,"language":""},{"kind":"bullet","findings":[{"text":"Green tea is made from leaves that are heated soon after picking, which stops them from browning.","marks":[{"at":96,"source":1,"passage":"2cc8f1159f12f5a5"}],"spans":[],"kind":"fact","verdict":"supported","reason":"","shelf_life":"slow"}],"text":"","depth":0,"number":2,"language":""}]}],"citations":{"sources":[{"url":"https://drinks.example/tea","title":"Green tea","retrieved":"2027-01-04T15:31:00.909935Z","published":null}],"passages":{"5e7d1d8027fe53fb":{"source":{"url":"https://drinks.example/tea","title":"Green tea","retrieved":"2027-01-04T15:31:00.909935Z","published":null},"text":"Green tea is best brewed at about 80 degrees, because boiling water makes it bitter.","heading":""},"2cc8f1159f12f5a5":{"source":{"url":"https://drinks.example/tea","title":"Green tea","retrieved":"2027-01-04T15:31:00.909935Z","published":null},"text":"Green tea is made from leaves that are heated soon after picking, which stops them from browning.","heading":""}}},"notices":[],"hints":[],"complete":true,"standalone":true,"remembered":null}');
INSERT INTO "notes" VALUES('69e352ac08b24c2b8d92c0f32385f0f6','8d81ff6ab4b44910b98e5fc315ec0d1f','Write a report on heat pumps','0cfbb2b6d6b7fb3b4214b0ba95b869ee44c95dc7380904766746bbdf50f105ca','deep_research','English',1,1,'slow','2027-01-04 15:31:01.124125','2027-01-04 15:31:01.180462',NULL,'{"version":1,"question":"Write a report on heat pumps","intent":"deep_research","origin":"web","topic":"general","language":"English","model":"fake","sections":[{"blocks":[{"kind":"bullet","findings":[{"text":"A heat pump is a machine that moves heat from a cold place to a warm one.","marks":[{"at":72,"source":1,"passage":"592b09e5d75d6b8e"}],"spans":[],"kind":"fact","verdict":"supported","reason":"","shelf_life":"slow"}],"text":"","depth":0,"number":1,"language":""},{"kind":"bullet","findings":[{"text":"A heat pump delivers about three units of heat for each unit of electricity, because moving heat takes less work than making it.","marks":[{"at":127,"source":1,"passage":"a33d3dacd6c53fb7"}],"spans":[],"kind":"fact","verdict":"supported","reason":"","shelf_life":"slow"}],"text":"","depth":0,"number":2,"language":""},{"kind":"bullet","findings":[{"text":"Frost forms on the outdoor coil of a heat pump in damp weather, and a short defrost cycle melts it.","marks":[{"at":98,"source":1,"passage":"5bfce32e632ef289"}],"spans":[],"kind":"fact","verdict":"supported","reason":"","shelf_life":"slow"}],"text":"","depth":0,"number":3,"language":""}]}],"citations":{"sources":[{"url":"https://energy.example/heat-pumps","title":"Heat pumps","retrieved":"2027-01-04T15:31:01.124125Z","published":"2026-11-03"}],"passages":{"592b09e5d75d6b8e":{"source":{"url":"https://energy.example/heat-pumps","title":"Heat pumps","retrieved":"2027-01-04T15:31:01.124125Z","published":"2026-11-03"},"text":"A heat pump is a machine that moves heat from a cold place to a warm one. It uses a refrigerant, which boils outdoors and condenses indoors.","heading":""},"a33d3dacd6c53fb7":{"source":{"url":"https://energy.example/heat-pumps","title":"Heat pumps","retrieved":"2027-01-04T15:31:01.124125Z","published":"2026-11-03"},"text":"A heat pump delivers about three units of heat for each unit of electricity, because moving heat takes less work than making it.","heading":""},"5bfce32e632ef289":{"source":{"url":"https://energy.example/heat-pumps","title":"Heat pumps","retrieved":"2027-01-04T15:31:01.124125Z","published":"2026-11-03"},"text":"Frost forms on the outdoor coil of a heat pump in damp weather, and a short defrost cycle melts it.","heading":""}}},"notices":[],"hints":[],"complete":true,"standalone":true,"remembered":null}');
CREATE TABLE passages (
	turn_id TEXT NOT NULL, 
	position INTEGER NOT NULL, 
	body TEXT NOT NULL, 
	CONSTRAINT pk_passages PRIMARY KEY (turn_id, position), 
	CONSTRAINT fk_passages_turn_id FOREIGN KEY(turn_id) REFERENCES turns (id) ON DELETE CASCADE
);
INSERT INTO "passages" VALUES('50339cae827c4efbb9e1729be3a4537d',0,'{"source":{"url":"https://drinks.example/tea","title":"Green tea","retrieved":"2027-01-04T15:31:00.909935Z","published":null},"text":"Green tea is best brewed at about 80 degrees, because boiling water makes it bitter.","heading":""}');
INSERT INTO "passages" VALUES('50339cae827c4efbb9e1729be3a4537d',1,'{"source":{"url":"https://drinks.example/tea","title":"Green tea","retrieved":"2027-01-04T15:31:00.909935Z","published":null},"text":"Green tea is made from leaves that are heated soon after picking, which stops them from browning.","heading":""}');
INSERT INTO "passages" VALUES('69e352ac08b24c2b8d92c0f32385f0f6',0,'{"source":{"url":"https://energy.example/heat-pumps","title":"Heat pumps","retrieved":"2027-01-04T15:31:01.124125Z","published":"2026-11-03"},"text":"A heat pump is a machine that moves heat from a cold place to a warm one. It uses a refrigerant, which boils outdoors and condenses indoors.","heading":""}');
INSERT INTO "passages" VALUES('69e352ac08b24c2b8d92c0f32385f0f6',1,'{"source":{"url":"https://energy.example/heat-pumps","title":"Heat pumps","retrieved":"2027-01-04T15:31:01.124125Z","published":"2026-11-03"},"text":"A heat pump delivers about three units of heat for each unit of electricity, because moving heat takes less work than making it.","heading":""}');
INSERT INTO "passages" VALUES('69e352ac08b24c2b8d92c0f32385f0f6',2,'{"source":{"url":"https://energy.example/heat-pumps","title":"Heat pumps","retrieved":"2027-01-04T15:31:01.124125Z","published":"2026-11-03"},"text":"Frost forms on the outdoor coil of a heat pump in damp weather, and a short defrost cycle melts it.","heading":""}');
INSERT INTO "passages" VALUES('69e352ac08b24c2b8d92c0f32385f0f6',3,'{"source":{"url":"https://homes.example/heating-costs","title":"What home heating costs","retrieved":"2027-01-04T15:31:01.124125Z","published":null},"text":"Installing a heat pump in a small house costs between 7,000 and 13,000 pounds. Larger radiators are often needed, since the water is cooler than a boiler''s.","heading":""}');
INSERT INTO "passages" VALUES('7785ec3231224150ade0e09f4190684d',0,'{"source":{"url":"https://atlas.example/spain","title":"Spain","retrieved":"2027-01-04T15:31:01.234199Z","published":null},"text":"The capital of Spain is Madrid, which lies near the middle of the country.","heading":""}');
CREATE TABLE reports (
	turn_id TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	body TEXT NOT NULL, 
	CONSTRAINT pk_reports PRIMARY KEY (turn_id, version), 
	CONSTRAINT fk_reports_turn_id FOREIGN KEY(turn_id) REFERENCES turns (id) ON DELETE CASCADE
);
INSERT INTO "reports" VALUES('50339cae827c4efbb9e1729be3a4537d',1,'{"version":1,"question":"How is green tea brewed?","intent":"quick_search","origin":"web","topic":"general","language":"English","model":"fake","sections":[{"blocks":[{"kind":"bullet","findings":[{"text":"Green tea is best brewed at about 80 degrees, because boiling water makes it bitter.","marks":[{"at":83,"source":1,"passage":"5e7d1d8027fe53fb"}],"spans":[],"kind":"fact","verdict":"supported","reason":"","shelf_life":"slow"}],"text":"","depth":0,"number":1,"language":""},{"kind":"bullet","findings":[{"text":"Green tea is made from leaves that are heated soon after picking, which stops them from browning.","marks":[{"at":96,"source":1,"passage":"2cc8f1159f12f5a5"}],"spans":[],"kind":"fact","verdict":"supported","reason":"","shelf_life":"slow"}],"text":"","depth":0,"number":2,"language":""}]}],"citations":{"sources":[{"url":"https://drinks.example/tea","title":"Green tea","retrieved":"2027-01-04T15:31:00.909935Z","published":null}],"passages":{"5e7d1d8027fe53fb":{"source":{"url":"https://drinks.example/tea","title":"Green tea","retrieved":"2027-01-04T15:31:00.909935Z","published":null},"text":"Green tea is best brewed at about 80 degrees, because boiling water makes it bitter.","heading":""},"2cc8f1159f12f5a5":{"source":{"url":"https://drinks.example/tea","title":"Green tea","retrieved":"2027-01-04T15:31:00.909935Z","published":null},"text":"Green tea is made from leaves that are heated soon after picking, which stops them from browning.","heading":""}}},"notices":[],"hints":[],"complete":true,"standalone":true,"remembered":null}');
INSERT INTO "reports" VALUES('69e352ac08b24c2b8d92c0f32385f0f6',1,'{"version":1,"question":"Write a report on heat pumps","intent":"deep_research","origin":"web","topic":"general","language":"English","model":"fake","sections":[{"blocks":[{"kind":"bullet","findings":[{"text":"A heat pump is a machine that moves heat from a cold place to a warm one.","marks":[{"at":72,"source":1,"passage":"592b09e5d75d6b8e"}],"spans":[],"kind":"fact","verdict":"supported","reason":"","shelf_life":"slow"}],"text":"","depth":0,"number":1,"language":""},{"kind":"bullet","findings":[{"text":"A heat pump delivers about three units of heat for each unit of electricity, because moving heat takes less work than making it.","marks":[{"at":127,"source":1,"passage":"a33d3dacd6c53fb7"}],"spans":[],"kind":"fact","verdict":"supported","reason":"","shelf_life":"slow"}],"text":"","depth":0,"number":2,"language":""},{"kind":"bullet","findings":[{"text":"Frost forms on the outdoor coil of a heat pump in damp weather, and a short defrost cycle melts it.","marks":[{"at":98,"source":1,"passage":"5bfce32e632ef289"}],"spans":[],"kind":"fact","verdict":"supported","reason":"","shelf_life":"slow"}],"text":"","depth":0,"number":3,"language":""}]}],"citations":{"sources":[{"url":"https://energy.example/heat-pumps","title":"Heat pumps","retrieved":"2027-01-04T15:31:01.124125Z","published":"2026-11-03"}],"passages":{"592b09e5d75d6b8e":{"source":{"url":"https://energy.example/heat-pumps","title":"Heat pumps","retrieved":"2027-01-04T15:31:01.124125Z","published":"2026-11-03"},"text":"A heat pump is a machine that moves heat from a cold place to a warm one. It uses a refrigerant, which boils outdoors and condenses indoors.","heading":""},"a33d3dacd6c53fb7":{"source":{"url":"https://energy.example/heat-pumps","title":"Heat pumps","retrieved":"2027-01-04T15:31:01.124125Z","published":"2026-11-03"},"text":"A heat pump delivers about three units of heat for each unit of electricity, because moving heat takes less work than making it.","heading":""},"5bfce32e632ef289":{"source":{"url":"https://energy.example/heat-pumps","title":"Heat pumps","retrieved":"2027-01-04T15:31:01.124125Z","published":"2026-11-03"},"text":"Frost forms on the outdoor coil of a heat pump in damp weather, and a short defrost cycle melts it.","heading":""}}},"notices":[],"hints":[],"complete":true,"standalone":true,"remembered":null}');
INSERT INTO "reports" VALUES('7785ec3231224150ade0e09f4190684d',1,'{"version":1,"question":"What is the capital of Spain?","intent":"quick_search","origin":"web","topic":"general","language":"English","model":"fake","sections":[{"blocks":[{"kind":"bullet","findings":[{"text":"The capital of Spain is Madrid, which lies near the middle of the country.","marks":[{"at":73,"source":1,"passage":"5bf1190a062aeef2"}],"spans":[],"kind":"fact","verdict":"supported","reason":"","shelf_life":"slow"}],"text":"","depth":0,"number":1,"language":""}]}],"citations":{"sources":[{"url":"https://atlas.example/spain","title":"Spain","retrieved":"2027-01-04T15:31:01.234199Z","published":null}],"passages":{"5bf1190a062aeef2":{"source":{"url":"https://atlas.example/spain","title":"Spain","retrieved":"2027-01-04T15:31:01.234199Z","published":null},"text":"The capital of Spain is Madrid, which lies near the middle of the country.","heading":""}}},"notices":[],"hints":[],"complete":true,"standalone":true,"remembered":null}');
CREATE TABLE secrets (
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	CONSTRAINT pk_secrets PRIMARY KEY (name)
);
INSERT INTO "secrets" VALUES('first_admin','8d81ff6ab4b44910b98e5fc315ec0d1f');
CREATE TABLE turns (
	id TEXT NOT NULL, 
	user_id TEXT NOT NULL, 
	conversation_id TEXT NOT NULL, 
	position INTEGER NOT NULL, 
	request JSON NOT NULL, 
	asked DATETIME NOT NULL, 
	answered DATETIME, 
	error TEXT, 
	status TEXT NOT NULL, 
	owner TEXT, 
	heartbeat DATETIME NOT NULL, 
	resumes_left INTEGER NOT NULL, 
	last_event INTEGER NOT NULL, 
	model_calls INTEGER NOT NULL, 
	tokens_in INTEGER NOT NULL, 
	tokens_out INTEGER NOT NULL, 
	searches INTEGER NOT NULL, 
	dollars DOUBLE, 
	research JSON, 
	helpful BOOLEAN, 
	comment TEXT, 
	CONSTRAINT pk_turns PRIMARY KEY (id), 
	CONSTRAINT fk_turns_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversations (id) ON DELETE CASCADE, 
	CONSTRAINT fk_turns_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "turns" VALUES('50339cae827c4efbb9e1729be3a4537d','8d81ff6ab4b44910b98e5fc315ec0d1f','aaa8a621-bbc8-4161-a047-94337675421e',1,'{"message": "How is green tea brewed?", "mode": "auto", "fresh": false, "model": null}','2027-01-04 15:30:59.238686','2027-01-04 15:31:01.044444',NULL,'done',NULL,'2027-01-04 15:31:01.053768',3,10,2,827,96,1,0.008,'{"message": "How is green tea brewed?", "route": {"intent": "quick_search", "query": "How is green tea brewed?", "standalone": true, "searches": ["How is green tea brewed?"], "links": [], "topic": "general", "since": null, "language": "English", "shelf_life": "slow", "wanted": ["How is green tea brewed?"], "earlier": null, "point": null, "rewrites": null, "fresh": false, "notice": null}, "gaps": [], "unmentioned": []}',NULL,NULL);
INSERT INTO "turns" VALUES('69e352ac08b24c2b8d92c0f32385f0f6','8d81ff6ab4b44910b98e5fc315ec0d1f','aaa8a621-bbc8-4161-a047-94337675421e',2,'{"message": "Write a report on heat pumps", "mode": "auto", "fresh": false, "model": null}','2027-01-04 15:31:01.079590','2027-01-04 15:31:01.173510',NULL,'done',NULL,'2027-01-04 15:31:01.180034',3,10,2,1034,130,1,0.008,'{"message": "Write a report on heat pumps", "route": {"intent": "deep_research", "query": "Write a report on heat pumps", "standalone": true, "searches": ["heat pumps"], "links": [], "topic": "general", "since": null, "language": "English", "shelf_life": "slow", "wanted": ["heat pumps"], "earlier": null, "point": null, "rewrites": null, "fresh": false, "notice": null}, "gaps": [], "unmentioned": []}',NULL,NULL);
INSERT INTO "turns" VALUES('7785ec3231224150ade0e09f4190684d','8d81ff6ab4b44910b98e5fc315ec0d1f','aaa8a621-bbc8-4161-a047-94337675421e',3,'{"message": "What is the capital of Spain?", "mode": "auto", "fresh": false, "model": null}','2027-01-04 15:31:01.198719','2027-01-04 15:31:01.263663',NULL,'waiting',NULL,'2027-01-04 15:31:01.263238',3,10,2,955,70,1,0.008,'{"message": "What is the capital of Spain?", "route": {"intent": "quick_search", "query": "What is the capital of Spain?", "standalone": true, "searches": ["What is the capital of Spain?"], "links": [], "topic": "general", "since": null, "language": "English", "shelf_life": "slow", "wanted": ["What is the capital of Spain?"], "earlier": null, "point": null, "rewrites": null, "fresh": false, "notice": null}, "gaps": [], "unmentioned": []}',NULL,NULL);
CREATE TABLE users (
	id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	password_hash TEXT, 
	admin BOOLEAN NOT NULL, 
	created DATETIME NOT NULL, 
	memory_revision INTEGER NOT NULL, 
	CONSTRAINT pk_users PRIMARY KEY (id), 
	CONSTRAINT uq_users_name UNIQUE (name)
);
INSERT INTO "users" VALUES('8d81ff6ab4b44910b98e5fc315ec0d1f','admin',NULL,1,'2027-01-04 15:30:59.233997',2);
CREATE TABLE vectors (
	note_id TEXT NOT NULL, 
	model TEXT NOT NULL, 
	vector BLOB NOT NULL, 
	CONSTRAINT pk_vectors PRIMARY KEY (note_id, model), 
	CONSTRAINT fk_vectors_note_id FOREIGN KEY(note_id) REFERENCES notes (id) ON DELETE CASCADE
);
INSERT INTO "vectors" VALUES('50339cae827c4efbb9e1729be3a4537d','Xenova/all-MiniLM-L6-v2',X'AC1D83BD432C2C3C3CB216BDB9BB66BBE24B463D5F42213D4DF7E53CB5FAAD3C03A7823C85844A3B18ED3BBDAE133ABD811D3DBDCED0B4BC86668CBC59C81EBD27920BBD6C170CBD59B492BD4392E2BD3C81B0BC6349AB3C3686473CE0BF433CB4EA2A3DCC93913DB16A753BE0F4D93C3EE4DA3C225BABBCAE01943CEB89213D0F186EBC3CC0013D81D40BBE4A8F063D22E2DC3D33DA6CBD9D06993C457A0ABD8CCA55BC55BF38BCF5BDAA3A225A2F3D2CACA6BCE2F4753D7358E8BB253DA1BC9A93FFBC6A145BBDB779A1BD249226BDD04355BD12198A3D50C1473D12B82CBD65A4283C81C7323CABF2D63C4703B83C877825BDB70E74BD9CBB76BD231DEE3D682CFC3C153C173A7234C8BDA397253D25A3813D473AEBBDF4153ABD3E2779BC9A7D643B44BF57BDC58B3BBD153B3DBCE0DB103DC6B24E3D51E288BD855DBD3D21CE26BC1595DC3DB660C23C893F153E692A213C9DFE8A3B3CD66B3DBC032F3B5E4AAC3B7C98423C829C0E3DEB6FCD3D8AB714BD45A8283D318C69BD8ED0BA3D0C1C133DC13E7EBD85C46A3D811C9EBC271986BDD984663DBFC0C1BBD224C7BD23A861BDBBBB1BBDF0A420BD67E48A3D557BAE3DA89C59BD68C16FB93353DB3C514598BCCC98B43C7C1331BDF7C8FC3C9CE92A3DEE07B33B0F31C0BB99C82C3CD06C67BD735EAABD326AAC3C9958A3BDD64DC9BD4FF9E83CA4F68F3CCA879789BE0CE53B1A5587BD3468383DB44EB7BC3132C83D6C4E94BD9F34D6BC3BA120BC4ED8F8BC33D2A4BB11BDAC3D9E7FDDBC27FBADBDB152B53CEA0C233DAFC3B3BDB01802BE05D84F3D49A463BDF904023D6795333DC3612F3CFB710E3CA879B73C716C0ABB719D873CDC0BF23D75D2383D08A0073D14D247BAC05CA63DF8DC843CEC7761BDAD81013D8058C2BC7BA4AC3B82E466BD43780C3D82E7233DA219FE3DBAF6BF3C6D58BB3CFAF9A4B9BBF2263D600350BD16D4DFBCFD848DBDCE0B9C3C04F1ED3CD528E23CFFFC44BC4B0B0E3DF266F13C7DCFDD3D022EB3BC0430F23AE44038BC3BB84EBC5098453DDC0482BD5F8385BBB7D14F3D90E60FBD2308EE3CAA6F233C4B2346BCFDBD9BBDBEEF1EBD62DF843D4F39E2BCA7EE7ABC8723A7BD6D4187BC714CB3BDCF3A5F3D4CDC40BDE1EAA33C13884D3CA976023D8CFC793DF06D13BD5E0E263CFCC07ABCCF9AD93CBC84ACBDC1A732BD05F3B0BDBB316C3DCB4F353C99883C3B57D243BDD435A1BDCDDB1F3C202A65BDDBD248BDEFB656098C0EAA3D672890BCE678D3BCE2EBC03DFEB90E3D9619D8BD1DAA2BB6C6F6AF3C0070AC3D51564B3D3CDD533B9DCAB93D627206BD23E73A3E0A5DA33ABC3BAA3B447E573D08FABD3D76A789BD94EDA23C860CE53CFD055EBC1D097E3CFF0610BD5129253D081B853DA15A46BB89921B3DE42C06BDA5776DBCC2812C3D8903253DDEC884BD19E311BCC01259BD8CA051BBC4A614BC1AA60EBC73C5463D7C48BE3D024C843D3EBB13BC7BA51BBC2B1078BBBD5E1D3C4672663B6B298FBDBC9CA13C122442BD24D6DF3D11173C3D642CFE3D7766D5BDD7A7E13C7304803B6D8183BD0CFB11BCFD74E4BCE3B49DBD0A5D84BDB149893A63ACC7BCC785A2BB30890C3C4CEA0ABD35E1E33CC2ECB1BCABDDBE3C2144F93CE843543CEE161A3C6CAD4BBD0C90F63CC53875BCBE85BE3C3379EDBC5FB87EBCD46460BDE1ABE9BC5677A23CBD537FBCA339773DB03DAD3B808041BD7522E23C2908D5BC7B54493DC44D63BDE2184EBB54BE813D6E84C13BA58081BDBA50B9BC5896A53DDF7F863D33185DB20E9D9BBDB8CCBDBD1F75CB3C306D0F3E9A3AE7BC9168763C58956E3D7621AF3CBC398B3C4B110DBDE42AD43CEAF3093D200E01BC6DE5AC3BF2E4183DBDC7A53C0AC0D4BC8813543DBA155CBDF694F13CE7B4C9BCB96E1ABDE3758B3D0F48A73DAD4B223D5D22DA3C53FDA73D883105BDB34E02BD185456BC39B646BBDDA2BA3D00783CBCE535133D55FC9EBD7D3A2ABD1707F1BC61EA453D091185BD713AA2BD96CE89BD657E44BDFDDF08BD4FF8EB3BC17E16BD659FE9BB748CB2BD857CB03D03E083BC1C8B8D3D86169B3DE5D5943CB5B65C3DD8AA803C3E4458BD5642913A7962DDBC7263B8BC2EAF88BD9ADFC4BDDC486E3B9E8CD7BAB913D33DC4BA87BD');
INSERT INTO "vectors" VALUES('69e352ac08b24c2b8d92c0f32385f0f6','Xenova/all-MiniLM-L6-v2',X'089CF1BC4ACB1B3D127D82BC644D883DE224003C646304BD8BD825BD60A00FBCB3F2ACBD1D068DBC2C32ABBB52AFE03BCF9B503D6058E5BB0725703C80742CBC8A4ACEBC350E01BD737CC3BCED02DFBD4A7E203DF5D922BD9E0EABBCC61403BD247179BD6831DC3CEEC276BD5267843DC122E7BDE06B813DC66AC1BD8D8F76BDC21F2CBD4F310DBC9735833D452A863C016B33BD8488C93C2F633FBDE0E63E3D8BB07F3D7F840ABE2B739B3D87BDBF3DA02A90BC3AA7373D50E883BD0B0711BD2B51153B33A3503CB2DE02BD9B19BD3C59FF613D92BB333C070925BDF3CE1FBDEFAF51BDAF7952BDD3FB53BC1E5B07BC6F66D23D6A01313D34B6F2BD1D2D043C0758253D9D4A2CBCD651D5398918693D16C2BC3C0D7533BD035A4A3C3615103BD6B6F13C1CB5A8BC5FD2FA3CC9ED00BD9BBD023A3D44E4BA97C8403D917AADBD1CC27F3D081AA9BD0205AB3C12E41FBD2AA726BD874A7C3D94A20E3E7BB05DBD626C963C323D39BD734E103C0B37D6BC8B12C8BC6590963CFB61563D05F8FB3C338262BDF89ED43C7AB9933CDB8DECBC79441A3D80C981BD7269D7BC9CDF073C0CCD4BBDB98E313AED21FDBC9432AD3D4A00F73BD9FB22BC2F7B47BD7D54163DAAA5ABBCD54586BB49E7C03DEA2D66BDE0D4D4BB99A9613C5E2B96BD5AD06E3DA557033B875AC93B31175ABC7788B13CA4D250BD0F7C5A3DDAE82FBD3EF2A28991C805BD3A690A3D353D4C3D2339983C4AE73BBC872FB23D03FEDBBC84077ABC6FCD483C622486BC60AA723DB93D833D95EF16BD56D3373CE7365DBDD3FC43BDD6F0933C24C5953DA2B8CDBDA9A152BD2D9AE53CB92FF03C4DF21F3DF28480BB5154953C3B29C9BC4E8EA1BC30F1EBBC2ADE59BC6730383DDF83A03D4EF7EDBD5E0B8DBD1FE22ABBB609EABC0B9B263C2274AABCE8C3113C948D98BB95552FBC38BCC8BC27A8D8BCE601D53B4225893D3F79913C65DD493DFB09423D01B8CB3B8EF81F3D9B5FA3BDB0B817BD5AAFA43C75C4A3BD6B39F2BCF259B53D1B6FFB3CCE88883C14734ABDC00924BA2243E2BC0BBF78BD2F60B73D18147CBDD7AB0EBEFC35A63BA92616BDB940A33DFF1AABBCABA201BC126BC53C496BF9BC9F7C3ABD829878BD0133D93CE27C1A3B5A94483CE9C7153DBB840E3B8B2918BE0A873B3DBD8F31BD539A0DBE1E7D173DD075403C1282493C8B6AFABD05DC78BC50B6863D211AC0BB1152A3BCD375E5BB40A11D3DA2123B3B49DE333C0D50E73C20003D09DB9D26BDEDE9573D57D2383D33074B3C96F5F4BB3A719CBB1D17AA3B245A2ABD184D1F3D71D3303D050FA5BD86A193BDCDD3863D642644BDD1CC2BBD1689713D1E77A0BC37C20CBDE27F2B3CD87E693D201F11BD9BD6233E6D8C75BDD9C3BE3DFCA11FBED494333CB2EF21BDB0D490BD80A0CF3B6AAFD3BCD5985EBBFB2B8C3C9F0124BDC85DA13D3B84DEBDB88F3CBC6A44CF3DB0AB1A3D6F1A413D6C0C0D3DC9611E3EF819A9BD3F98303DD61D333CB5A730BDF9EED43CE16D103D0B19D3BD6D39F6BBFC54743DC37EEB3BBB1D26BD0BA171BDC8D856BCF91D51BC50D594BDA644173D3B7F9FBBB99C2ABDCB2F8C3A552AE63DD531163DEC5D3EBC5CA4283CC2A487BC5B7113BC5620EE385F7152BD882DD23DC2A294BDF1B1533D0EC9BC3CEC6DECBCB93433BDEFC402BD3EB4903CDC9A93BC8DFD633D558F5ABCFD2CBB3DE5148BBC7429B83DCC9DB83C887A0B3D403F813DE67594BCD45CD83D48FA52BDA6654E3D7637E43C7A834ABCDE3948BC9C2671BC0179593D902B243CA23261B29718CDBC1AFF473C6A71163EA6B58C3C66B211BD065A4F3C0B7DA13C920CE83DB586DB3C80639D3DAD06DDBC52720D3D10D76F3DA063ED3C86475A3DDE7B98BDF8D3143D5820A63DE6863EBCF99EE239E666123D191F1E3D21FA1A3DF26A853DE10B2E3CC7503BBC8576233B361D6EBC7256FB3CC0F9AF3CBAC017BD21F3C7BCD3BBAC3B2FDFB7BDB626B83C5433653DC3161C3DE6E1D53C98F4C5BC05B235BCBDBCDF3C271DCF3DA5925ABC30D0803D62A42E3CC6D346BC7B8B01BE01C4F63AEA4187BC502EA33DF42AB63C282D84BD532FB83D55481B3D831CF6BB03D77EBC95475ABD3BC24DBCE4BEF83C9AD06BBB03934CBC2D0E0B3D83F79CBD309E113D');
CREATE TABLE wellread_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT wellread_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "wellread_version" VALUES('0001');
CREATE INDEX ix_conversations_recent ON conversations (user_id, updated);
CREATE INDEX ix_notes_question ON notes (user_id, question_key);
CREATE UNIQUE INDEX ix_turns_order ON turns (conversation_id, position);
CREATE INDEX ix_turns_status ON turns (status);
COMMIT;
