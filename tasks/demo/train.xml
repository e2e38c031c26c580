<?xml version="1.0" encoding="UTF-8"?>
<corpus lang="japanese">
<lexelt item="chikaku">
<instance id="chikaku.tr000">
<answer instance="chikaku.tr000" senseid="1-1 1-2 1-3"/>
<context>
事故があった交差点の<head>近く</head>には小学校があり、保護者らが信号機の設置を求めていた。
</context>
</instance>
<instance id="chikaku.tr001">
<answer instance="chikaku.tr001" senseid="1-9 1-10 1-11"/>
<context>
引っ越しの見積もりを頼んだら、二十万円<head>近く</head>かかると言われた。
</context>
</instance>
<instance id="chikaku.tr002">
<answer instance="chikaku.tr002" senseid="1-3 1-4 1-5"/>
<context>
雨が強くなってきたので、<head>近く</head>の喫茶店に駆け込んだ。
</context>
</instance>
<instance id="chikaku.tr003">
<answer instance="chikaku.tr003" senseid="1-6 1-7 1-8"/>
<context>
県は<head>近く</head>、専門家による検証委員会を設ける方針だ。
</context>
</instance>
<instance id="chikaku.tr004">
<answer instance="chikaku.tr004" senseid="1-1 1-2 1-3 1-4 1-5"/>
<context>
すみません、この<head>近く</head>に郵便局はありますか。
</context>
</instance>
<instance id="chikaku.tr005">
<answer instance="chikaku.tr005" senseid="1-9 1-10"/>
<context>
ゆうべは明け方<head>近く</head>まで原稿を直していた。
</context>
</instance>
<instance id="chikaku.tr006">
<answer instance="chikaku.tr006" senseid="1-3 1-4 1-5"/>
<context>
火は約二時間後に消し止められ、<head>近く</head>の住宅への延焼はなかった。
</context>
</instance>
<instance id="chikaku.tr007">
<answer instance="chikaku.tr007" senseid="1-1 1-3"/>
<context>
本製品をストーブなど熱源の<head>近く</head>に置かないでください。
</context>
</instance>
<instance id="chikaku.tr008">
<answer instance="chikaku.tr008" senseid="1-9 1-10 1-11"/>
<context>
祖父はこの町で五十年<head>近く</head>時計店を営んできた。
</context>
</instance>
<instance id="chikaku.tr009">
<answer instance="chikaku.tr009" senseid="1-6 1-7 1-8"/>
<context>
両社は<head>近く</head>合併に向けた協議を始める。
</context>
</instance>
<instance id="chikaku.tr010">
<answer instance="chikaku.tr010" senseid="1-3 1-4 1-5"/>
<context>
<head>近く</head>に頼れる親戚がいないので、子どもが熱を出すと本当に困る。
</context>
</instance>
<instance id="chikaku.tr011">
<answer instance="chikaku.tr011" senseid="1-1 1-2"/>
<context>
駅の<head>近く</head>で安い駐輪場を探しているんだけど、知らない？
</context>
</instance>
<instance id="chikaku.tr012">
<answer instance="chikaku.tr012" senseid="1-9 1-10 1-11"/>
<context>
回答者の四割<head>近く</head>が、朝食をとらない日があると答えた。
</context>
</instance>
<instance id="chikaku.tr013">
<answer instance="chikaku.tr013" senseid="1-4 1-5"/>
<context>
どこか<head>近く</head>で雷が落ちたらしく、窓がびりびりと震えた。
</context>
</instance>
<instance id="chikaku.tr014">
<answer instance="chikaku.tr014" senseid="1-6 1-7"/>
<context>
警察は容疑が固まったとして、<head>近く</head>男を書類送検する。
</context>
</instance>
<instance id="chikaku.tr015">
<answer instance="chikaku.tr015" senseid="1-1 1-2 1-3 1-4 1-5"/>
<context>
<head>近く</head>に住む七十代の女性が煙に気づいて通報した。
</context>
</instance>
<instance id="chikaku.tr016">
<answer instance="chikaku.tr016" senseid="1-9 1-10"/>
<context>
初日の会場には三千人<head>近く</head>のファンが詰めかけた。
</context>
</instance>
<instance id="chikaku.tr017">
<answer instance="chikaku.tr017" senseid="1-1 1-2 1-3"/>
<context>
山頂の<head>近く</head>にはまだ雪が残っていた。
</context>
</instance>
<instance id="chikaku.tr018">
<answer instance="chikaku.tr018" senseid="1-3 1-4 1-5"/>
<context>
体調が悪くなったときは、お<head>近く</head>の係員までお申し出ください。
</context>
</instance>
<instance id="chikaku.tr019">
<answer instance="chikaku.tr019" senseid="1-6 1-8"/>
<context>
姉が<head>近く</head>結婚することになり、家の中がなんとなく落ち着かない。
</context>
</instance>
<instance id="chikaku.tr020">
<answer instance="chikaku.tr020" senseid="1-9 1-10 1-11"/>
<context>
燃料費は二年前の二倍<head>近く</head>に膨らんでいる。
</context>
</instance>
<instance id="chikaku.tr021">
<answer instance="chikaku.tr021" senseid="1-1 1-2 1-3 1-4 1-5"/>
<context>
昼休みは<head>近く</head>の公園で弁当を食べることが多い。
</context>
</instance>
<instance id="chikaku.tr022">
<answer instance="chikaku.tr022" senseid="1-6 1-7 1-8"/>
<context>
改訂版のマニュアルは<head>近く</head>公開する予定です。
</context>
</instance>
<instance id="chikaku.tr023">
<answer instance="chikaku.tr023" senseid="1-1 1-2"/>
<context>
実家の<head>近く</head>に大きなスーパーができて、母は喜んでいる。
</context>
</instance>
<instance id="chikaku.tr024">
<answer instance="chikaku.tr024" senseid="1-9 1-10"/>
<context>
電車が止まり、乗客は車内に二時間<head>近く</head>閉じ込められた。
</context>
</instance>
<instance id="chikaku.tr025">
<answer instance="chikaku.tr025" senseid="1-1 1-2 1-3 1-4 1-5"/>
<context>
<head>近く</head>まで来たから、ちょっと顔を見に寄ったよ。
</context>
</instance>
<instance id="chikaku.tr026">
<answer instance="chikaku.tr026" senseid="1-6 1-7 1-8"/>
<context>
政府は<head>近く</head>新たな節電対策をまとめる見通しだ。
</context>
</instance>
<instance id="chikaku.tr027">
<answer instance="chikaku.tr027" senseid="1-3 1-4 1-5"/>
<context>
けがをした二人は<head>近く</head>の病院に運ばれたが、命に別条はないという。
</context>
</instance>
<instance id="chikaku.tr028">
<answer instance="chikaku.tr028" senseid="1-9 1-10 1-11"/>
<context>
釣り上げたブリは十キロ<head>近く</head>あった。
</context>
</instance>
<instance id="chikaku.tr029">
<answer instance="chikaku.tr029" senseid="1-1 1-2 1-3"/>
<context>
河口の<head>近く</head>では、冬になると数百羽のカモが羽を休める。
</context>
</instance>
<instance id="chikaku.tr030">
<answer instance="chikaku.tr030" senseid="1-6 1-7"/>
<context>
修理に必要な部品は<head>近く</head>入荷しますので、もう少々お待ちください。
</context>
</instance>
<instance id="chikaku.tr031">
<answer instance="chikaku.tr031" senseid="1-4 1-5"/>
<context>
困ったとき、いつも<head>近く</head>にいてくれたのは弟だった。
</context>
</instance>
<instance id="chikaku.tr032">
<answer instance="chikaku.tr032" senseid="1-9 1-10"/>
<context>
目が覚めたらもう正午<head>近く</head>だった。
</context>
</instance>
<instance id="chikaku.tr033">
<answer instance="chikaku.tr033" senseid="1-3 1-4 1-5"/>
<context>
この遺跡の出土品は、<head>近く</head>にある資料館で見ることができる。
</context>
</instance>
<instance id="chikaku.tr034">
<answer instance="chikaku.tr034" senseid="1-6 1-7 1-8"/>
<context>
調査団が<head>近く</head>現地を訪れ、被害の状況を確認する。
</context>
</instance>
<instance id="chikaku.tr035">
<answer instance="chikaku.tr035" senseid="1-9 1-10 1-11"/>
<context>
社員の半数<head>近く</head>が週に一度は在宅で働いている。
</context>
</instance>
<instance id="chikaku.tr036">
<answer instance="chikaku.tr036" senseid="1-1 1-3"/>
<context>
トンネルの出口<head>近く</head>でトラックが横転した。
</context>
</instance>
<instance id="chikaku.tr037">
<answer instance="chikaku.tr037" senseid="1-1 1-2 1-3 1-4 1-5"/>
<context>
夕飯は<head>近く</head>の店で軽く済ませようか。
</context>
</instance>
<instance id="chikaku.tr038">
<answer instance="chikaku.tr038" senseid="1-9 1-10 1-11"/>
<context>
峠を越えるには、二十キロ<head>近く</head>の山道を歩かなければならない。
</context>
</instance>
<instance id="chikaku.tr039">
<answer instance="chikaku.tr039" senseid="1-6 1-8"/>
<context>
長く空き家だった隣の家も、<head>近く</head>取り壊されるそうだ。
</context>
</instance>
</lexelt>
<lexelt item="koe">
<instance id="koe.tr000">
<answer instance="koe.tr000" senseid="2-1 2-2"/>
<context>
赤ちゃんが寝ているから、もう少し小さな<head>声</head>で話して。
</context>
</instance>
<instance id="koe.tr001">
<answer instance="koe.tr001" senseid="2-7 2-8"/>
<context>
住民の間では、バス路線の存続を求める<head>声</head>が高まっている。
</context>
</instance>
<instance id="koe.tr002">
<answer instance="koe.tr002" senseid="2-9 2-10"/>
<context>
改札を出たところで、昔の同級生に<head>声</head>をかけられた。
</context>
</instance>
<instance id="koe.tr003">
<answer instance="koe.tr003" senseid="2-1 2-2"/>
<context>
電話の向こうの母の<head>声</head>は、思ったより元気そうだった。
</context>
</instance>
<instance id="koe.tr004">
<answer instance="koe.tr004" senseid="2-5 2-6"/>
<context>
お客様の<head>声</head>をもとに、ふたを開けやすい形に改めました。
</context>
</instance>
<instance id="koe.tr005">
<answer instance="koe.tr005" senseid="2-1 2-2"/>
<context>
風邪をこじらせて、三日間まったく<head>声</head>が出なかった。
</context>
</instance>
<instance id="koe.tr006">
<answer instance="koe.tr006" senseid="2-3"/>
<context>
夜が更けるにつれて、庭の虫の<head>声</head>がにぎやかになった。
</context>
</instance>
<instance id="koe.tr007">
<answer instance="koe.tr007" senseid="2-1 2-2 2-5 2-6"/>
<context>
政治家はもっと若者の<head>声</head>に耳を傾けるべきだ。
</context>
</instance>
<instance id="koe.tr008">
<answer instance="koe.tr008" senseid="2-1 2-2"/>
<context>
廊下から子どもたちのはしゃぐ<head>声</head>が聞こえてくる。
</context>
</instance>
<instance id="koe.tr009">
<answer instance="koe.tr009" senseid="2-11"/>
<context>
送別会をやるなら、営業部の人たちにも<head>声</head>をかけておくよ。
</context>
</instance>
<instance id="koe.tr010">
<answer instance="koe.tr010" senseid="2-7"/>
<context>
党内からも大臣の辞任を促す<head>声</head>が出始めた。
</context>
</instance>
<instance id="koe.tr011">
<answer instance="koe.tr011" senseid="2-1 2-2"/>
<context>
彼女はよく通る<head>声</head>で受賞者の名前を読み上げた。
</context>
</instance>
<instance id="koe.tr012">
<answer instance="koe.tr012" senseid="2-12"/>
<context>
被害を受けた人が安心して<head>声</head>を上げられる職場にしたい。
</context>
</instance>
<instance id="koe.tr013">
<answer instance="koe.tr013" senseid="2-5 2-6"/>
<context>
新しい制服については、生徒からさまざまな<head>声</head>が寄せられた。
</context>
</instance>
<instance id="koe.tr014">
<answer instance="koe.tr014" senseid="2-1 2-2"/>
<context>
録音した自分の<head>声</head>を聞くと、別人のようで恥ずかしい。
</context>
</instance>
<instance id="koe.tr015">
<answer instance="koe.tr015" senseid="2-9"/>
<context>
道に迷っている様子の旅行者がいたので、思い切って<head>声</head>をかけてみた。
</context>
</instance>
<instance id="koe.tr016">
<answer instance="koe.tr016" senseid="2-1 2-2"/>
<context>
弔辞を読む兄の<head>声</head>が、途中で震えた。
</context>
</instance>
<instance id="koe.tr017">
<answer instance="koe.tr017" senseid="2-4"/>
<context>
夕暮れの港にカモメの<head>声</head>が響いていた。
</context>
</instance>
<instance id="koe.tr018">
<answer instance="koe.tr018" senseid="2-7 2-8"/>
<context>
保護者からは、第三者による調査を求める<head>声</head>が相次いだ。
</context>
</instance>
<instance id="koe.tr019">
<answer instance="koe.tr019" senseid="2-1 2-2"/>
<context>
マイクに口を近づけすぎると、<head>声</head>が割れることがあります。
</context>
</instance>
<instance id="koe.tr020">
<answer instance="koe.tr020" senseid="2-5 2-6"/>
<context>
効果は限定的だとする専門家の<head>声</head>もある。
</context>
</instance>
<instance id="koe.tr021">
<answer instance="koe.tr021" senseid="2-1 2-2"/>
<context>
「誰かいませんか」と大きな<head>声</head>で叫んだが、返事はなかった。
</context>
</instance>
<instance id="koe.tr022">
<answer instance="koe.tr022" senseid="2-9 2-10"/>
<context>
沿道の人たちが、走者一人ひとりに<head>声</head>をかけていた。
</context>
</instance>
<instance id="koe.tr023">
<answer instance="koe.tr023" senseid="2-1 2-2 2-5 2-6"/>
<context>
被災地の<head>声</head>を国に届けるのが私たちの役目です。
</context>
</instance>
<instance id="koe.tr024">
<answer instance="koe.tr024" senseid="2-1 2-2"/>
<context>
あの俳優は顔よりも<head>声</head>が好きだ。
</context>
</instance>
<instance id="koe.tr025">
<answer instance="koe.tr025" senseid="2-3 2-4"/>
<context>
今朝、この春初めてウグイスの<head>声</head>を聞いた。
</context>
</instance>
<instance id="koe.tr026">
<answer instance="koe.tr026" senseid="2-7 2-8"/>
<context>
深夜の騒音に対し、規制の強化を訴える<head>声</head>は根強い。
</context>
</instance>
<instance id="koe.tr027">
<answer instance="koe.tr027" senseid="2-1 2-2"/>
<context>
父は急に<head>声</head>を落として、実は相談があると言った。
</context>
</instance>
<instance id="koe.tr028">
<answer instance="koe.tr028" senseid="2-11"/>
<context>
人数が足りないので、近所の友人に<head>声</head>をかけてチームを作った。
</context>
</instance>
<instance id="koe.tr029">
<answer instance="koe.tr029" senseid="2-5 2-6"/>
<context>
アンケートで集めた読者の<head>声</head>を、次号で紹介します。
</context>
</instance>
<instance id="koe.tr030">
<answer instance="koe.tr030" senseid="2-1 2-2"/>
<context>
中学二年の夏ごろから、息子の<head>声</head>が低くなってきた。
</context>
</instance>
<instance id="koe.tr031">
<answer instance="koe.tr031" senseid="UNASSIGNABLE"/>
<context>
師走の<head>声</head>を聞くと、商店街はにわかに慌ただしくなる。
</context>
</instance>
<instance id="koe.tr032">
<answer instance="koe.tr032" senseid="2-1 2-2"/>
<context>
審判の鋭い<head>声</head>が体育館に響き渡った。
</context>
</instance>
<instance id="koe.tr033">
<answer instance="koe.tr033" senseid="2-12"/>
<context>
おかしいと思ったら、一人でも<head>声</head>を上げる勇気が必要だ。
</context>
</instance>
<instance id="koe.tr034">
<answer instance="koe.tr034" senseid="2-7"/>
<context>
再発防止策の徹底を求める<head>声</head>は、海外の投資家にも広がった。
</context>
</instance>
<instance id="koe.tr035">
<answer instance="koe.tr035" senseid="2-1 2-2"/>
<context>
ごめん、電波が悪くて<head>声</head>が途切れるんだけど。
</context>
</instance>
<instance id="koe.tr036">
<answer instance="koe.tr036" senseid="2-9"/>
<context>
試着をご希望の際は、スタッフに<head>声</head>をかけてください。
</context>
</instance>
<instance id="koe.tr037">
<answer instance="koe.tr037" senseid="2-5 2-6"/>
<context>
開発の担当者は毎月店頭に立ち、消費者の<head>声</head>を直接聞いている。
</context>
</instance>
<instance id="koe.tr038">
<answer instance="koe.tr038" senseid="2-1 2-2"/>
<context>
祖母は毎晩、穏やかな<head>声</head>で昔話を語ってくれた。
</context>
</instance>
<instance id="koe.tr039">
<answer instance="koe.tr039" senseid="2-1 2-2"/>
<context>
この装置は、話す人の<head>声</head>の特徴から本人かどうかを判定する。
</context>
</instance>
</lexelt>
<lexelt item="te">
<instance id="te.tr000">
<answer instance="te.tr000" senseid="3-1 3-2"/>
<context>
外から帰ったら、まず石けんで<head>手</head>を洗いなさい。
</context>
</instance>
<instance id="te.tr001">
<answer instance="te.tr001" senseid="3-9 3-10"/>
<context>
十年探し続けた初版本を、ついに古本市で<head>手</head>に入れた。
</context>
</instance>
<instance id="te.tr002">
<answer instance="te.tr002" senseid="3-1 3-2"/>
<context>
質問のある方は<head>手</head>を挙げてください。
</context>
</instance>
<instance id="te.tr003">
<answer instance="te.tr003" senseid="3-8"/>
<context>
人口の流出を止めるには、今のうちに<head>手</head>を打つ必要がある。
</context>
</instance>
<instance id="te.tr004">
<answer instance="te.tr004" senseid="3-1 3-2"/>
<context>
老夫婦が<head>手</head>をつないで、川沿いの道を歩いていく。
</context>
</instance>
<instance id="te.tr005">
<answer instance="te.tr005" senseid="3-3 3-4"/>
<context>
収穫の時期はどうしても<head>手</head>が足りず、親戚を総動員する。
</context>
</instance>
<instance id="te.tr006">
<answer instance="te.tr006" senseid="3-5 3-6"/>
<context>
飛行機が欠航なら、夜行バスで帰るという<head>手</head>もある。
</context>
</instance>
<instance id="te.tr007">
<answer instance="te.tr007" senseid="3-1 3-2"/>
<context>
ぬれた<head>手</head>で電源プラグに触れないでください。
</context>
</instance>
<instance id="te.tr008">
<answer instance="te.tr008" senseid="3-11"/>
<context>
下の子は、上の子に比べてあまり<head>手</head>がかからなかった。
</context>
</instance>
<instance id="te.tr009">
<answer instance="te.tr009" senseid="3-10"/>
<context>
この辺りでは、新鮮な魚が安く<head>手</head>に入る。
</context>
</instance>
<instance id="te.tr010">
<answer instance="te.tr010" senseid="3-1 3-2"/>
<context>
列車が見えなくなるまで、妹はホームで<head>手</head>を振っていた。
</context>
</instance>
<instance id="te.tr011">
<answer instance="te.tr011" senseid="3-7"/>
<context>
挑戦者は一時間の長考の末、誰も予想しなかった<head>手</head>を指した。
</context>
</instance>
<instance id="te.tr012">
<answer instance="te.tr012" senseid="3-1 3-2"/>
<context>
職人の<head>手</head>は分厚く、指先は藍に染まっていた。
</context>
</instance>
<instance id="te.tr013">
<answer instance="te.tr013" senseid="3-12"/>
<context>
採算が合わないとして、同社はホテル事業から<head>手</head>を引いた。
</context>
</instance>
<instance id="te.tr014">
<answer instance="te.tr014" senseid="3-3"/>
<context>
この机を二階に運びたいんだけど、ちょっと<head>手</head>を貸してくれない？
</context>
</instance>
<instance id="te.tr015">
<answer instance="te.tr015" senseid="3-1 3-2"/>
<context>
墓前で静かに<head>手</head>を合わせ、就職の報告をした。
</context>
</instance>
<instance id="te.tr016">
<answer instance="te.tr016" senseid="3-9 3-10"/>
<context>
記者は内部の会議資料を独自に<head>手</head>に入れた。
</context>
</instance>
<instance id="te.tr017">
<answer instance="te.tr017" senseid="3-1 3-2"/>
<context>
生地がまとまったら、<head>手</head>で十分ほどこねます。
</context>
</instance>
<instance id="te.tr018">
<answer instance="te.tr018" senseid="3-5 3-6"/>
<context>
鍵が見つからない以上、窓から入るしか<head>手</head>がない。
</context>
</instance>
<instance id="te.tr019">
<answer instance="te.tr019" senseid="3-1 3-2"/>
<context>
署名しようとしたが、緊張で<head>手</head>が震えた。
</context>
</instance>
<instance id="te.tr020">
<answer instance="te.tr020" senseid="3-8"/>
<context>
苦情は何度も届いていたのに、管理会社は何の<head>手</head>も打たなかった。
</context>
</instance>
<instance id="te.tr021">
<answer instance="te.tr021" senseid="3-1 3-2"/>
<context>
薬は子どもの<head>手</head>の届かない場所に保管してください。
</context>
</instance>
<instance id="te.tr022">
<answer instance="te.tr022" senseid="3-9 3-10"/>
<context>
品薄が続き、交換用の電池がなかなか<head>手</head>に入らない。
</context>
</instance>
<instance id="te.tr023">
<answer instance="te.tr023" senseid="3-11"/>
<context>
バラは<head>手</head>がかかるぶん、咲いたときの喜びも大きい。
</context>
</instance>
<instance id="te.tr024">
<answer instance="te.tr024" senseid="3-1 3-2"/>
<context>
コーチは私の肩に<head>手</head>を置いて、よくやったと言った。
</context>
</instance>
<instance id="te.tr025">
<answer instance="te.tr025" senseid="3-7"/>
<context>
あそこで角を引いたのが悪い<head>手</head>だったね。
</context>
</instance>
<instance id="te.tr026">
<answer instance="te.tr026" senseid="3-1 3-2"/>
<context>
ポケットに<head>手</head>を入れたまま階段を下りるのは危ないよ。
</context>
</instance>
<instance id="te.tr027">
<answer instance="te.tr027" senseid="3-3 3-4"/>
<context>
介護の現場では、夜勤の<head>手</head>が慢性的に不足している。
</context>
</instance>
<instance id="te.tr028">
<answer instance="te.tr028" senseid="3-10"/>
<context>
若くして富と名声を<head>手</head>に入れた男は、晩年を孤独に過ごした。
</context>
</instance>
<instance id="te.tr029">
<answer instance="te.tr029" senseid="3-1 3-2"/>
<context>
たき火に<head>手</head>をかざすと、ようやく感覚が戻ってきた。
</context>
</instance>
<instance id="te.tr030">
<answer instance="te.tr030" senseid="3-5"/>
<context>
正面から頼んでも無理なら、何かうまい<head>手</head>を考えよう。
</context>
</instance>
<instance id="te.tr031">
<answer instance="te.tr031" senseid="3-1 3-2"/>
<context>
作業員は機械に<head>手</head>を挟まれ、指の骨を折るけがをした。
</context>
</instance>
<instance id="te.tr032">
<answer instance="te.tr032" senseid="3-3"/>
<context>
専門家の<head>手</head>を借りて、古文書の解読を進めている。
</context>
</instance>
<instance id="te.tr033">
<answer instance="te.tr033" senseid="3-12"/>
<context>
悪いことは言わないから、その件からは<head>手</head>を引いたほうがいい。
</context>
</instance>
<instance id="te.tr034">
<answer instance="te.tr034" senseid="3-1 3-2"/>
<context>
冬になると水仕事で<head>手</head>が荒れる。
</context>
</instance>
<instance id="te.tr035">
<answer instance="te.tr035" senseid="3-3"/>
<context>
祖父は誰の<head>手</head>も借りずに、この小屋を建てた。
</context>
</instance>
<instance id="te.tr036">
<answer instance="te.tr036" senseid="3-9 3-10"/>
<context>
入館証を<head>手</head>に入れるには、事前の申請が必要です。
</context>
</instance>
<instance id="te.tr037">
<answer instance="te.tr037" senseid="3-1 3-2"/>
<context>
見知らぬ青年が、転んだ私の<head>手</head>をつかんで起こしてくれた。
</context>
</instance>
<instance id="te.tr038">
<answer instance="te.tr038" senseid="3-8"/>
<context>
感染が広がる前に先回りして<head>手</head>を打ったことが、被害を小さくした。
</context>
</instance>
<instance id="te.tr039">
<answer instance="te.tr039" senseid="3-1 3-2"/>
<context>
観客は音楽に合わせて<head>手</head>をたたき始めた。
</context>
</instance>
</lexelt>
<lexelt item="dasu">
<instance id="dasu.tr000">
<answer instance="dasu.tr000" senseid="4-3 4-4"/>
<context>
レポートは金曜日の五時までに教務課へ<head>出し</head>てください。
</context>
</instance>
<instance id="dasu.tr001">
<answer instance="dasu.tr001" senseid="4-1"/>
<context>
バターは使う三十分前に冷蔵庫から<head>出し</head>ておきます。
</context>
</instance>
<instance id="dasu.tr002">
<answer instance="dasu.tr002" senseid="4-6"/>
<context>
気象台は県の北部に大雨警報を<head>出し</head>た。
</context>
</instance>
<instance id="dasu.tr003">
<answer instance="dasu.tr003" senseid="4-8"/>
<context>
あの食堂は、昼どきだけ手打ちのうどんを<head>出す</head>。
</context>
</instance>
<instance id="dasu.tr004">
<answer instance="dasu.tr004" senseid="4-9"/>
<context>
移籍一年目から結果を<head>出す</head>のは簡単ではない。
</context>
</instance>
<instance id="dasu.tr005">
<answer instance="dasu.tr005" senseid="4-5"/>
<context>
年賀状を<head>出す</head>相手も、ずいぶん少なくなった。
</context>
</instance>
<instance id="dasu.tr006">
<answer instance="dasu.tr006" senseid="4-1 4-2"/>
<context>
男はかばんから分厚い封筒を<head>出し</head>て、机の上に置いた。
</context>
</instance>
<instance id="dasu.tr007">
<answer instance="dasu.tr007" senseid="4-10"/>
<context>
委員会は年内に結論を<head>出す</head>としている。
</context>
</instance>
<instance id="dasu.tr008">
<answer instance="dasu.tr008" senseid="4-3"/>
<context>
来月いっぱいで辞めるつもりで、昨日退職願を<head>出し</head>た。
</context>
</instance>
<instance id="dasu.tr009">
<answer instance="dasu.tr009" senseid="4-7"/>
<context>
彼女は六十歳を過ぎてから最初の小説を<head>出し</head>た。
</context>
</instance>
<instance id="dasu.tr010">
<answer instance="dasu.tr010" senseid="4-11"/>
<context>
今日は私が<head>出す</head>から、好きなものを頼んでいいよ。
</context>
</instance>
<instance id="dasu.tr011">
<answer instance="dasu.tr011" senseid="4-6"/>
<context>
外務省は同日夜、事件を非難する声明を<head>出し</head>た。
</context>
</instance>
<instance id="dasu.tr012">
<answer instance="dasu.tr012" senseid="4-12"/>
<context>
燃えるごみは、当日の朝八時までに<head>出し</head>てください。
</context>
</instance>
<instance id="dasu.tr013">
<answer instance="dasu.tr013" senseid="4-3 4-4"/>
<context>
宿題を<head>出し</head>ていない人は、放課後残るように。
</context>
</instance>
<instance id="dasu.tr014">
<answer instance="dasu.tr014" senseid="4-1 4-2"/>
<context>
レジで財布を<head>出そう</head>として、家に忘れたことに気づいた。
</context>
</instance>
<instance id="dasu.tr015">
<answer instance="dasu.tr015" senseid="4-8"/>
<context>
お客さんにお茶も<head>出さ</head>ないで、何をしているの。
</context>
</instance>
<instance id="dasu.tr016">
<answer instance="dasu.tr016" senseid="4-6"/>
<context>
川の水位が上がり、流域の三千世帯に避難指示が<head>出さ</head>れた。
</context>
</instance>
<instance id="dasu.tr017">
<answer instance="dasu.tr017" senseid="4-5"/>
<context>
留学中の娘に手紙を<head>出し</head>たが、まだ返事が来ない。
</context>
</instance>
<instance id="dasu.tr018">
<answer instance="dasu.tr018" senseid="4-9"/>
<context>
地道な練習を続けた選手ほど、本番でよい結果を<head>出し</head>ている。
</context>
</instance>
<instance id="dasu.tr019">
<answer instance="dasu.tr019" senseid="4-3"/>
<context>
補助金を受けるには、着工前に申請書を<head>出す</head>必要がある。
</context>
</instance>
<instance id="dasu.tr020">
<answer instance="dasu.tr020" senseid="4-1"/>
<context>
急に冷え込んだので、物置からストーブを<head>出し</head>た。
</context>
</instance>
<instance id="dasu.tr021">
<answer instance="dasu.tr021" senseid="4-11"/>
<context>
祖母が学費を<head>出し</head>てくれたおかげで、大学に進めた。
</context>
</instance>
<instance id="dasu.tr022">
<answer instance="dasu.tr022" senseid="4-10"/>
<context>
そんなに急いで答えを<head>出さ</head>なくてもいいんじゃない？
</context>
</instance>
<instance id="dasu.tr023">
<answer instance="dasu.tr023" senseid="UNASSIGNABLE"/>
<context>
雪道でスピードを<head>出す</head>なんて、どうかしている。
</context>
</instance>
<instance id="dasu.tr024">
<answer instance="dasu.tr024" senseid="4-7"/>
<context>
この出版社は、地方の歴史に関する本を数多く<head>出し</head>ている。
</context>
</instance>
<instance id="dasu.tr025">
<answer instance="dasu.tr025" senseid="4-6"/>
<context>
裁判所は工事の差し止めを命じる決定を<head>出し</head>た。
</context>
</instance>
<instance id="dasu.tr026">
<answer instance="dasu.tr026" senseid="4-3 4-4"/>
<context>
二人は記念日に合わせて婚姻届を<head>出し</head>に行った。
</context>
</instance>
<instance id="dasu.tr027">
<answer instance="dasu.tr027" senseid="4-1 4-2"/>
<context>
では、引き出しから教科書を<head>出し</head>て、三十ページを開いて。
</context>
</instance>
<instance id="dasu.tr028">
<answer instance="dasu.tr028" senseid="4-8"/>
<context>
旅館の夕食には、地元でとれた山菜の料理が<head>出さ</head>れた。
</context>
</instance>
<instance id="dasu.tr029">
<answer instance="dasu.tr029" senseid="4-5"/>
<context>
同窓会の案内状は、先週のうちに全員へ<head>出し</head>ました。
</context>
</instance>
<instance id="dasu.tr030">
<answer instance="dasu.tr030" senseid="4-9"/>
<context>
新しい販売手法は、半年で目に見える成果を<head>出し</head>た。
</context>
</instance>
<instance id="dasu.tr031">
<answer instance="dasu.tr031" senseid="4-3"/>
<context>
野党は内閣不信任案を<head>出す</head>構えを見せている。
</context>
</instance>
<instance id="dasu.tr032">
<answer instance="dasu.tr032" senseid="4-12"/>
<context>
出かけるついでに、玄関のごみを<head>出し</head>ておいてくれる？
</context>
</instance>
<instance id="dasu.tr033">
<answer instance="dasu.tr033" senseid="4-6"/>
<context>
現場の責任者は、ただちに作業を止めるよう指示を<head>出し</head>た。
</context>
</instance>
<instance id="dasu.tr034">
<answer instance="dasu.tr034" senseid="4-1"/>
<context>
製品を箱から<head>出し</head>たら、付属品がそろっているか確認してください。
</context>
</instance>
<instance id="dasu.tr035">
<answer instance="dasu.tr035" senseid="4-11"/>
<context>
改修の費用は、国と県が半分ずつ<head>出す</head>。
</context>
</instance>
<instance id="dasu.tr036">
<answer instance="dasu.tr036" senseid="4-7"/>
<context>
退職の記念に、撮りためた野鳥の写真集を<head>出す</head>ことにした。
</context>
</instance>
<instance id="dasu.tr037">
<answer instance="dasu.tr037" senseid="4-3 4-4"/>
<context>
締め切りの十分前に、どうにか卒業論文を<head>出し</head>た。
</context>
</instance>
<instance id="dasu.tr038">
<answer instance="dasu.tr038" senseid="4-10"/>
<context>
家族で何度も話し合った末に<head>出し</head>た結論です。
</context>
</instance>
<instance id="dasu.tr039">
<answer instance="dasu.tr039" senseid="4-1 4-2"/>
<context>
刑事は上着の内ポケットから手帳を<head>出し</head>た。
</context>
</instance>
</lexelt>
<lexelt item="mamoru">
<instance id="mamoru.tr000">
<answer instance="mamoru.tr000" senseid="5-1"/>
<context>
ヘルメットは、転倒したときの衝撃から頭を<head>守っ</head>てくれる。
</context>
</instance>
<instance id="mamoru.tr001">
<answer instance="mamoru.tr001" senseid="5-4 5-5"/>
<context>
あの人は一度した約束は必ず<head>守る</head>。
</context>
</instance>
<instance id="mamoru.tr002">
<answer instance="mamoru.tr002" senseid="5-6 5-7 5-8"/>
<context>
自転車に乗るときも、交通ルールを<head>守り</head>ましょう。
</context>
</instance>
<instance id="mamoru.tr003">
<answer instance="mamoru.tr003" senseid="5-1 5-2"/>
<context>
弁護士の仕事は、依頼人の権利を<head>守る</head>ことだ。
</context>
</instance>
<instance id="mamoru.tr004">
<answer instance="mamoru.tr004" senseid="5-9"/>
<context>
この集落では、三百年続く神楽を住民が<head>守っ</head>てきた。
</context>
</instance>
<instance id="mamoru.tr005">
<answer instance="mamoru.tr005" senseid="5-1"/>
<context>
地震のときは、まず机の下に入って身を<head>守っ</head>てください。
</context>
</instance>
<instance id="mamoru.tr006">
<answer instance="mamoru.tr006" senseid="5-7"/>
<context>
用法と用量を<head>守っ</head>て正しくお使いください。
</context>
</instance>
<instance id="mamoru.tr007">
<answer instance="mamoru.tr007" senseid="5-10"/>
<context>
王者は判定で挑戦者を退け、タイトルを<head>守っ</head>た。
</context>
</instance>
<instance id="mamoru.tr008">
<answer instance="mamoru.tr008" senseid="5-1 5-9"/>
<context>
豊かな干潟を<head>守ろう</head>と、市民が清掃活動を始めた。
</context>
</instance>
<instance id="mamoru.tr009">
<answer instance="mamoru.tr009" senseid="5-4"/>
<context>
ここだけの話だけど、秘密を<head>守る</head>って誓える？
</context>
</instance>
<instance id="mamoru.tr010">
<answer instance="mamoru.tr010" senseid="5-2 5-3"/>
<context>
わずか五百の兵が、ひと月にわたって城を<head>守っ</head>た。
</context>
</instance>
<instance id="mamoru.tr011">
<answer instance="mamoru.tr011" senseid="5-6 5-8"/>
<context>
法律を<head>守ら</head>ない業者には、厳しい処分が必要だ。
</context>
</instance>
<instance id="mamoru.tr012">
<answer instance="mamoru.tr012" senseid="5-1"/>
<context>
個人情報を<head>守る</head>ため、パスワードの使い回しは避けましょう。
</context>
</instance>
<instance id="mamoru.tr013">
<answer instance="mamoru.tr013" senseid="5-11"/>
<context>
高校時代は三年間ショートを<head>守っ</head>ていた。
</context>
</instance>
<instance id="mamoru.tr014">
<answer instance="mamoru.tr014" senseid="5-4 5-5"/>
<context>
市長は選挙で掲げた公約を<head>守ら</head>なかった。
</context>
</instance>
<instance id="mamoru.tr015">
<answer instance="mamoru.tr015" senseid="5-1 5-2"/>
<context>
親鳥は羽を広げ、カラスからひなを<head>守ろう</head>とした。
</context>
</instance>
<instance id="mamoru.tr016">
<answer instance="mamoru.tr016" senseid="5-9"/>
<context>
三代目の主人は、創業当時の味をかたくなに<head>守っ</head>ている。
</context>
</instance>
<instance id="mamoru.tr017">
<answer instance="mamoru.tr017" senseid="5-6 5-7"/>
<context>
医者の言いつけを<head>守っ</head>て、酒は一滴も飲んでいない。
</context>
</instance>
<instance id="mamoru.tr018">
<answer instance="mamoru.tr018" senseid="5-1"/>
<context>
海沿いの松林が、田畑を潮風から<head>守っ</head>ている。
</context>
</instance>
<instance id="mamoru.tr019">
<answer instance="mamoru.tr019" senseid="5-3"/>
<context>
宮殿の正門は、赤い制服の衛兵が昼も夜も<head>守っ</head>ている。
</context>
</instance>
<instance id="mamoru.tr020">
<answer instance="mamoru.tr020" senseid="5-8"/>
<context>
工場が安全基準を<head>守っ</head>ていなかったことが、調査で分かった。
</context>
</instance>
<instance id="mamoru.tr021">
<answer instance="mamoru.tr021" senseid="5-1"/>
<context>
組合は、従業員の雇用を<head>守る</head>よう経営側に申し入れた。
</context>
</instance>
<instance id="mamoru.tr022">
<answer instance="mamoru.tr022" senseid="5-4"/>
<context>
日曜日に動物園へ行く約束、ちゃんと<head>守っ</head>てよね。
</context>
</instance>
<instance id="mamoru.tr023">
<answer instance="mamoru.tr023" senseid="5-6 5-7 5-8"/>
<context>
校則を<head>守ら</head>せるだけが教育ではないはずだ。
</context>
</instance>
<instance id="mamoru.tr024">
<answer instance="mamoru.tr024" senseid="5-10"/>
<context>
同社は十二年連続で業界首位の座を<head>守っ</head>た。
</context>
</instance>
<instance id="mamoru.tr025">
<answer instance="mamoru.tr025" senseid="5-1"/>
<context>
予防接種は、自分だけでなく周りの人の命も<head>守る</head>。
</context>
</instance>
<instance id="mamoru.tr026">
<answer instance="mamoru.tr026" senseid="5-1 5-9"/>
<context>
町は古い町並みを<head>守る</head>条例を制定した。
</context>
</instance>
<instance id="mamoru.tr027">
<answer instance="mamoru.tr027" senseid="5-5 5-8"/>
<context>
双方が停戦合意を<head>守る</head>かどうかは不透明だ。
</context>
</instance>
<instance id="mamoru.tr028">
<answer instance="mamoru.tr028" senseid="5-1 5-2"/>
<context>
言論の自由は、不断の努力なしには<head>守ら</head>れない。
</context>
</instance>
<instance id="mamoru.tr029">
<answer instance="mamoru.tr029" senseid="5-7"/>
<context>
点検の際は、以下の手順を必ず<head>守っ</head>てください。
</context>
</instance>
<instance id="mamoru.tr030">
<answer instance="mamoru.tr030" senseid="5-1"/>
<context>
日傘と帽子で、強い紫外線から肌を<head>守り</head>たい。
</context>
</instance>
<instance id="mamoru.tr031">
<answer instance="mamoru.tr031" senseid="5-11"/>
<context>
けがから復帰した主将は、この日は一塁を<head>守っ</head>た。
</context>
</instance>
<instance id="mamoru.tr032">
<answer instance="mamoru.tr032" senseid="5-6 5-8"/>
<context>
制限速度を<head>守っ</head>ていれば、防げた事故だった。
</context>
</instance>
<instance id="mamoru.tr033">
<answer instance="mamoru.tr033" senseid="5-2"/>
<context>
国を<head>守る</head>ための費用をどう賄うかが、議論になっている。
</context>
</instance>
<instance id="mamoru.tr034">
<answer instance="mamoru.tr034" senseid="5-1"/>
<context>
地域ぐるみで子どもを犯罪から<head>守る</head>取り組みが広がっている。
</context>
</instance>
<instance id="mamoru.tr035">
<answer instance="mamoru.tr035" senseid="5-4 5-5"/>
<context>
彼は亡き友との誓いを生涯<head>守り</head>続けた。
</context>
</instance>
<instance id="mamoru.tr036">
<answer instance="mamoru.tr036" senseid="5-9"/>
<context>
伝統を<head>守り</head>ながら、新しい客層も開拓したい。
</context>
</instance>
<instance id="mamoru.tr037">
<answer instance="mamoru.tr037" senseid="5-1 5-9"/>
<context>
絶滅のおそれがある植物を<head>守る</head>ため、登山道に柵が設けられた。
</context>
</instance>
<instance id="mamoru.tr038">
<answer instance="mamoru.tr038" senseid="5-6 5-7 5-8"/>
<context>
ごみの分別の決まりが<head>守ら</head>れず、管理人が困っている。
</context>
</instance>
<instance id="mamoru.tr039">
<answer instance="mamoru.tr039" senseid="5-10"/>
<context>
先発投手が好投し、一点のリードを最後まで<head>守っ</head>た。
</context>
</instance>
</lexelt>
<lexelt item="toru">
<instance id="toru.tr000">
<answer instance="toru.tr000" senseid="6-3 6-4"/>
<context>
大学在学中に教員免許を<head>取っ</head>た。
</context>
</instance>
<instance id="toru.tr001">
<answer instance="toru.tr001" senseid="6-2"/>
<context>
来週、三日ほど休みを<head>取っ</head>て帰省します。
</context>
</instance>
<instance id="toru.tr002">
<answer instance="toru.tr002" senseid="6-10"/>
<context>
現地の職員とは、衛星電話で連絡を<head>取っ</head>ている。
</context>
</instance>
<instance id="toru.tr003">
<answer instance="toru.tr003" senseid="6-1"/>
<context>
どうぞ、手に<head>取っ</head>てご覧ください。
</context>
</instance>
<instance id="toru.tr004">
<answer instance="toru.tr004" senseid="6-6"/>
<context>
煮立ったら火を弱め、丁寧にあくを<head>取り</head>ます。
</context>
</instance>
<instance id="toru.tr005">
<answer instance="toru.tr005" senseid="6-11"/>
<context>
年を<head>取る</head>と、朝早く目が覚めるようになる。
</context>
</instance>
<instance id="toru.tr006">
<answer instance="toru.tr006" senseid="6-3 6-5"/>
<context>
この映画は海外の映画祭で最優秀賞を<head>取っ</head>た。
</context>
</instance>
<instance id="toru.tr007">
<answer instance="toru.tr007" senseid="6-8 6-9"/>
<context>
連休の新幹線は混むから、早めに指定席を<head>取っ</head>ておこう。
</context>
</instance>
<instance id="toru.tr008">
<answer instance="toru.tr008" senseid="6-2"/>
<context>
育児休業を<head>取る</head>男性社員は、五年で三倍に増えた。
</context>
</instance>
<instance id="toru.tr009">
<answer instance="toru.tr009" senseid="6-3 6-4"/>
<context>
道路で撮影するには、警察の許可を<head>取ら</head>なければならない。
</context>
</instance>
<instance id="toru.tr010">
<answer instance="toru.tr010" senseid="6-7"/>
<context>
室内では帽子を<head>取り</head>なさいと、祖父によく注意された。
</context>
</instance>
<instance id="toru.tr011">
<answer instance="toru.tr011" senseid="6-12"/>
<context>
この美術館は、高校生以下からは入館料を<head>取ら</head>ない。
</context>
</instance>
<instance id="toru.tr012">
<answer instance="toru.tr012" senseid="6-10"/>
<context>
卒業してからも、恩師とはときどき連絡を<head>取っ</head>ている。
</context>
</instance>
<instance id="toru.tr013">
<answer instance="toru.tr013" senseid="6-2"/>
<context>
長時間の運転では、二時間ごとに休憩を<head>取り</head>ましょう。
</context>
</instance>
<instance id="toru.tr014">
<answer instance="toru.tr014" senseid="6-3"/>
<context>
息子が算数のテストで初めて満点を<head>取っ</head>てきた。
</context>
</instance>
<instance id="toru.tr015">
<answer instance="toru.tr015" senseid="6-1"/>
<context>
彼は受話器を<head>取る</head>なり、大声で怒鳴り始めた。
</context>
</instance>
<instance id="toru.tr016">
<answer instance="toru.tr016" senseid="6-6"/>
<context>
フィルターのほこりは、掃除機で<head>取っ</head>てください。
</context>
</instance>
<instance id="toru.tr017">
<answer instance="toru.tr017" senseid="6-3 6-4"/>
<context>
働きながら勉強して、簿記の資格を<head>取り</head>たい。
</context>
</instance>
<instance id="toru.tr018">
<answer instance="toru.tr018" senseid="6-8 6-9"/>
<context>
出張先のホテルは、もう<head>取っ</head>てありますか。
</context>
</instance>
<instance id="toru.tr019">
<answer instance="toru.tr019" senseid="6-2"/>
<context>
会議中はメモを<head>取る</head>のに必死で、発言できなかった。
</context>
</instance>
<instance id="toru.tr020">
<answer instance="toru.tr020" senseid="6-5"/>
<context>
次の大会では、必ず金メダルを<head>取り</head>ます。
</context>
</instance>
<instance id="toru.tr021">
<answer instance="toru.tr021" senseid="6-11"/>
<context>
久しぶりに会った父は、急に年を<head>取っ</head>たように見えた。
</context>
</instance>
<instance id="toru.tr022">
<answer instance="toru.tr022" senseid="6-12"/>
<context>
振り込むたびに手数料を<head>取ら</head>れるのは、ばかばかしい。
</context>
</instance>
<instance id="toru.tr023">
<answer instance="toru.tr023" senseid="6-2"/>
<context>
社長は不祥事の責任を<head>取っ</head>て辞任した。
</context>
</instance>
<instance id="toru.tr024">
<answer instance="toru.tr024" senseid="6-6 6-7"/>
<context>
眼鏡を<head>取る</head>と、ずいぶん印象が変わるね。
</context>
</instance>
<instance id="toru.tr025">
<answer instance="toru.tr025" senseid="6-3 6-4"/>
<context>
患者の同意を<head>取ら</head>ずに検査をしていたことが判明した。
</context>
</instance>
<instance id="toru.tr026">
<answer instance="toru.tr026" senseid="6-10"/>
<context>
至急、ご家族と連絡を<head>取り</head>たいのですが。
</context>
</instance>
<instance id="toru.tr027">
<answer instance="toru.tr027" senseid="6-1"/>
<context>
店員は棚から一冊の本を<head>取り</head>、私に差し出した。
</context>
</instance>
<instance id="toru.tr028">
<answer instance="toru.tr028" senseid="6-2"/>
<context>
夜勤明けには、まとまった睡眠時間を<head>取る</head>ようにしている。
</context>
</instance>
<instance id="toru.tr029">
<answer instance="toru.tr029" senseid="6-6"/>
<context>
シャツについたしみを<head>取る</head>には、すぐに水で洗うのが一番だ。
</context>
</instance>
<instance id="toru.tr030">
<answer instance="toru.tr030" senseid="6-2"/>
<context>
政府は感染の拡大を防ぐため、異例の措置を<head>取っ</head>た。
</context>
</instance>
<instance id="toru.tr031">
<answer instance="toru.tr031" senseid="6-8 6-9"/>
<context>
結婚記念日なので、夜景の見えるレストランに席を<head>取っ</head>た。
</context>
</instance>
<instance id="toru.tr032">
<answer instance="toru.tr032" senseid="6-3 6-4"/>
<context>
運転免許を<head>取っ</head>たばかりで、高速道路はまだ怖い。
</context>
</instance>
<instance id="toru.tr033">
<answer instance="toru.tr033" senseid="6-3 6-5"/>
<context>
彼女は三度目の候補で、ようやく文学賞を<head>取っ</head>た。
</context>
</instance>
<instance id="toru.tr034">
<answer instance="toru.tr034" senseid="6-2"/>
<context>
有給休暇を<head>取り</head>やすい雰囲気を作ることが大切だ。
</context>
</instance>
<instance id="toru.tr035">
<answer instance="toru.tr035" senseid="6-12"/>
<context>
相談だけなら、お金は<head>取り</head>ませんよ。
</context>
</instance>
<instance id="toru.tr036">
<answer instance="toru.tr036" senseid="6-10"/>
<context>
容疑者は逃走中も、知人と連絡を<head>取っ</head>ていたとみられる。
</context>
</instance>
<instance id="toru.tr037">
<answer instance="toru.tr037" senseid="6-11"/>
<context>
年を<head>取っ</head>てから始めた水彩画が、今では生きがいだ。
</context>
</instance>
<instance id="toru.tr038">
<answer instance="toru.tr038" senseid="6-6"/>
<context>
エビは殻をむき、背わたを<head>取っ</head>ておく。
</context>
</instance>
<instance id="toru.tr039">
<answer instance="toru.tr039" senseid="6-1"/>
<context>
選手たちは一斉にラケットを<head>取り</head>、コートへ走っていった。
</context>
</instance>
</lexelt>
</corpus>
